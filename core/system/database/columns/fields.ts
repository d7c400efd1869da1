// Which fields of a model are columns, and of what name, told from the text of each.

import { snakeCase } from "../../naming.ts";
import type { Definition } from "./types.ts";

interface FieldRule {
  /** A column's field matches the first, and not the second. */
  is?: RegExp;
  not?: RegExp;
  /** Its group is the column's name. */
  named?: RegExp;
  /** A field that holds another row, and so has `_id` after its name. */
  foreign?: RegExp;
  isSnakeCase?: true;
  /** A field whose type is a model is a relation, though nothing marks it as one. */
  hasBareRelations?: true;
}

const COLUMN_NAME = /Column\((?:[^()]{0,200}?\bname ?[=:] ?|\s{0,40})["']`?(\w+)/;

const RULES: Record<string, FieldRule> = {
  Prisma: { not: /@relation/, named: /[^@]@map\((?:name: ?)?"([^"]+)"/, hasBareRelations: true },
  Django: {
    is: /(?:Field|ForeignKey)\(/,
    not: /ManyToMany|Generic(?:ForeignKey|Relation)/,
    named: /db_column ?= ?["'](\w+)/,
    foreign: /(?:ForeignKey|OneToOneField)\(/,
  },
  Peewee: {
    is: /Field\(/,
    not: /ManyToMany/,
    named: /column_name ?= ?["'](\w+)/,
    foreign: /ForeignKeyField/,
  },
  SQLAlchemy: {
    is: /[cC]olumn\(|^\s{0,40}[a-z]\w{0,80}: /,
    not: /[rR]elationship\(|ClassVar|column_property|association_proxy/,
    named: /[cC]olumn\(\s{0,40}["'](\w+)/,
  },
  TypeORM: {
    is: /@(?:\w{0,20}Column|ManyToOne|Property|PrimaryKey)\b/,
    named: /\b(?:name|fieldName): ?["'](\w+)/,
    foreign: /@(?:ManyToOne|JoinColumn)/,
  },
  Sequelize: { is: /@(?:Column|CreatedAt|UpdatedAt|DeletedAt)\b/, named: /\bfield: ?["'](\w+)/ },
  JPA: {
    not: /\b(?:static|[tT]ransient|OneToMany|ManyToMany|mappedBy|Embedded|ElementCollection)\b/,
    named: COLUMN_NAME,
    foreign: /@(?:ManyToOne|OneToOne)/,
    isSnakeCase: true,
  },
  Doctrine: {
    is: /Column\b|ManyToOne|OneToOne/,
    not: /ManyToMany|mappedBy/,
    named: COLUMN_NAME,
    foreign: /ManyToOne|OneToOne/,
    isSnakeCase: true,
  },
  "Entity Framework": {
    is: /\b(?:set|init)\b/,
    not: /\b(?:static|NotMapped)\b|(?:Collection|Enumerable)</,
    named: COLUMN_NAME,
    hasBareRelations: true,
  },
  GORM: {
    is: /^\s{0,40}[A-Z]\w{0,80}\s{1,80}\S/,
    not: /gorm:"-|foreignKey|many2many/i,
    named: /\bcolumn:(\w+)/,
    isSnakeCase: true,
    hasBareRelations: true,
  },
  XORM: {
    is: /^\s{0,40}[A-Z]\w{0,80}\s{1,80}\S/,
    not: /xorm:"(?:-"|extends)/,
    named: /xorm:"[^"']{0,200}(?<!default )'(\w+)'/i,
    isSnakeCase: true,
  },
};

/** The column of a field of one of `mapper`'s models, if it has one. `isModel` is asked about the words of its type. */
export function columnOfField(
  mapper: string,
  field: string,
  text: string,
  isModel: (name: string) => boolean,
): Pick<Definition, "name" | "field" | "act"> | undefined {
  const rule = RULES[mapper];
  if (!rule || rule.is?.test(text) === false || rule.not?.test(text)) return undefined;
  if (rule.hasBareRelations) {
    const written: string[] = text.replace(/"[^"]*"|\/\/.*|[@{`].*/g, "").match(/\w+/g) ?? [];
    // A field may have the name of its type, so the name is left out only once.
    if (written.toSpliced(written.indexOf(field), 1).some((it) => /^[A-Z]/.test(it) && isModel(it)))
      return undefined;
  }
  const given = rule.named?.exec(text)?.[1];
  if (given) return { name: given, field, act: "names" };
  const key = rule.foreign?.test(text) ? (mapper === "TypeORM" ? "Id" : "_id") : "";
  return { name: (rule.isSnakeCase ? snakeCase(field) : field) + key, field, act: "derives" };
}
