import { expect, test } from "vitest";
import { inMemory, lines } from "../support/workspace.ts";

test("a class method and an instance method of one name have a key each, and their name finds both", async () => {
  const workspace = await inMemory({
    "job.rb": lines("class Job", "  def self.run = new.run", "  def run; end", "  def self.stop; end", "end"),
  });
  const selected = async (key: string) => (await workspace.graph({ key })).matches.toSorted();
  const [ofInstance, ofClass] = ["function:job.rb#Job.run", "function:job.rb#Job.self.run"];
  expect(await selected("job.rb:3")).toEqual([ofInstance]);
  expect(await selected(ofInstance)).toEqual([ofInstance]);
  expect(await selected("Job.self.run")).toEqual([ofClass]);
  expect(await selected("Job.run")).toEqual([ofInstance, ofClass]);
  expect(await selected("Job.stop")).toEqual(["function:job.rb#Job.stop"]);
});
