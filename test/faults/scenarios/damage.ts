import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { expect } from "vitest";
import { CATALOG_ID_LENGTH } from "../../../core/store/catalog.ts";
import { loadHasher } from "../../../core/store/hash.ts";
import { VERSIONS } from "../../../core/store/versions.ts";
import { makeFolder, writeFiles } from "../../support/folder.ts";
import {
  answersOf,
  commandLineAnswers,
  freshAnswers,
  inLibrary,
  libraryAnswers,
  storedFiles,
} from "../answers.ts";
import { type Dice, Project } from "../project.ts";

const hasher = await loadHasher();

interface Circumstances {
  dice: Dice;
  /** The piece of the same kind that was stored for earlier contents. */
  earlier: Buffer;
}

/** Each gives the bytes that take a piece's place, or nothing to have it removed. */
export const DAMAGE: Record<string, (bytes: Buffer, circumstances: Circumstances) => Uint8Array | undefined> =
  {
    truncated: (bytes, { dice }) => bytes.subarray(0, dice.below(bytes.length)),
    zeroed: (bytes, { dice }) => bytes.fill(0, dice.below(bytes.length)),
    "with one bit flipped": (bytes, { dice }) => {
      bytes[dice.below(bytes.length)] ^= 1 << dice.below(8);
      return bytes;
    },
    missing: () => undefined,
    "from an earlier state": (_, { earlier }) => earlier,
    "from another version": ofAnotherVersion,
  };

/** Only a catalog names its version. Any other piece of another version is one that fails this one's checks. */
function ofAnotherVersion(bytes: Buffer): Uint8Array {
  const format = `"format":"${VERSIONS.index}"`;
  if (!bytes.includes(format)) return Buffer.concat([Buffer.from(hasher.hex("0.0")), bytes.subarray(16)]);
  const body = bytes.subarray(CATALOG_ID_LENGTH).toString().replace(format, '"format":"0.0"');
  return Buffer.from(hasher.hex(Buffer.from(body)) + body);
}

const kindOf = (path: string) => basename(path).replace(/-[0-9a-f]{16}.*/, "");

/**
 * Damages each stored piece in each way, in place. A workspace that had the index open, and then a new one, must
 * answer as a fresh index does. Returns how often each kind of piece was damaged.
 */
export async function damageEachPiece(options: { only?: RegExp; rounds: number; isLarge?: boolean }) {
  const project = new Project(12, 8);
  const { root, cache, dice } = project;
  // Only a large workspace has a table of files.
  const notes = Array.from({ length: options.isLarge ? 1000 : 0 }, (_, n) => [
    `notes/${n}.txt`,
    `note ${n}\n`,
  ]);
  writeFiles(root, Object.fromEntries(notes));
  await libraryAnswers(project);
  const earlier = new Map(storedFiles(cache).map((path) => [kindOf(path), readFileSync(path)]));
  project.edit(6);
  project.commit();
  await inLibrary(root, cache, (workspace) => workspace.index({ force: true }));
  const expected = await freshAnswers(root);
  expect(await libraryAnswers(project)).toEqual(expected);
  const sound = makeFolder();
  cpSync(cache, sound, { recursive: true });

  const counts: Record<string, number> = {};
  const pieces = storedFiles(cache).filter((path) => (options.only ?? /^\w/).test(basename(path)));
  const cases = pieces.flatMap((path) =>
    Object.entries(DAMAGE).map(([name, damage]) => ({ path, name, damage })),
  );
  for (const [index, { path, name, damage }] of Array(options.rounds).fill(cases).flat().entries()) {
    const strike = () => {
      const bytes = damage(readFileSync(path), { dice, earlier: earlier.get(kindOf(path)) });
      if (bytes) writeFileSync(path, bytes);
      else rmSync(path);
    };
    const label = `${basename(path)} ${name}`;
    cpSync(sound, cache, { recursive: true });
    if (options.rounds > 1 && dice.below(2) === 0) {
      await inLibrary(root, cache, async (workspace) => {
        await workspace.status();
        strike();
        expect(await answersOf(workspace), `${label}, while open`).toEqual(expected);
      });
    } else {
      strike();
    }
    const next = index % 20 === 19 ? commandLineAnswers : libraryAnswers;
    expect(await next(project), label).toEqual(expected);
    counts[kindOf(path)] = (counts[kindOf(path)] ?? 0) + 1;
  }
  return counts;
}
