/** A manifest of each format: its path, its text, and its edges as `relation package line`. */
export const MANIFESTS = [
  [
    "package.json",
    '\ufeff{ "name": "@a/own", // no\r\n"scripts": {"decoy": "1"},\r\n"dependencies": {"b": "1",\r\n"alias": "npm:@c/d@2"}}',
    "defines npm:@a/own 1, depends npm:b 3, depends npm:@c/d 4",
  ],
  [
    "composer.json",
    '{"name": "a/own",\n"require": {"php": "8",\n"b/c": "1"}}',
    "defines composer:a/own 1, depends composer:b/c 3",
  ],
  [
    "pyproject.toml",
    '[project]\nname = "My_Own"\nkeywords = ["b"]\ndependencies = [\n  # "decoy"\n  "b[x]>=1",\n]\n[tool.poetry.dependencies]\npython = "3"\nC_d = "1"',
    "defines pypi:my-own 2, depends pypi:b 6, depends pypi:c-d 10",
  ],
  [
    "requirements/dev.txt",
    "# decoy\n-r base.txt\ngit+https://a.invalid/b\nb==1 ; os_name\n",
    "depends pypi:b 4",
  ],
  ["Pipfile", '[requires]\npython_version = "3"\n[packages]\nb = "*"', "depends pypi:b 4"],
  [
    "setup.py",
    'setup(name="own",\n  install_requires=[  # "decoy"\n"b[x]", "c"])',
    "defines pypi:own 1, depends pypi:b 3, depends pypi:c 3",
  ],
  [
    "setup.cfg",
    "[metadata]\nname = own\n[options]\ninstall_requires =\n  b>=1\npackages =\n  decoy",
    "defines pypi:own 2, depends pypi:b 5",
  ],
  [
    "go.mod",
    "module a.invalid/own\nrequire (\n  b.invalid/c v1\n  // decoy v1\n)\nexclude d v1",
    "defines go:a.invalid/own 1, depends go:b.invalid/c 3",
  ],
  [
    "Cargo.toml",
    '[package]\nname = "own"\n[features]\nb = []\n[dependencies]\nb.workspace = true\n[dev-dependencies.alias]\npackage = "c"',
    "defines cargo:own 2, depends cargo:b 6, depends cargo:c 7",
  ],
  [
    "twice/Cargo.toml",
    '[package]\nname = "own"\ndescription = """\n[dependencies]\nb = "decoy"\n"""\n[dependencies]\nb = "1"\n[dev-dependencies]\n  "b" = "1"\n[__proto__.dependencies]\ndecoy = "1"',
    "defines cargo:own 2, depends cargo:b 8, depends cargo:b 10",
  ],
  [
    "pom.xml",
    "<project><groupId>a</groupId><artifactId>own</artifactId><dependencies>\n<!-- <dependency/> --><dependency><groupId>$" +
      "{project.groupId}</groupId>\n<artifactId>b</artifactId><exclusions><exclusion><artifactId>decoy</artifactId></exclusion></exclusions></dependency></dependencies></project>",
    "defines maven:a:own 1, depends maven:a:b 3",
  ],
  [
    "own/build.gradle",
    "group = 'a'\ndependencies {\n  // api 'no:decoy:1'\n  implementation 'b:c:1',\n    'b:d:1'\n  testImplementation group: 'e', name: 'f'\n}\nimage = 'node:20'",
    "defines maven:a:own 1, depends maven:b:c 4, depends maven:b:d 5, depends maven:e:f 6",
  ],
  [
    "gradle/libs.versions.toml",
    '[versions]\ndecoy = "1"\n[libraries]\nc = { module = "b:c" }',
    "depends maven:b:c 4",
  ],
  [
    "pubspec.yaml",
    "name: own\nenvironment:\n  decoy: any\ndependencies:\n  b: ^1.0.0\ndev_dependencies:\n  c:\n    path: ../c",
    "defines pub:own 1, depends pub:b 5, depends pub:c 7",
  ],
  [
    "build.sbt",
    'organization := "a"\nname := "own"\n// "no" % "decoy" % "1"\nlibraryDependencies ++= Seq("b" %% "c" % "1",\n  "d" % "e" % version % Test)',
    "defines maven:a:own 2, depends maven:b:c 4, depends maven:d:e 5",
  ],
  [
    "Gemfile",
    "# gem 'decoy'\ngem 'b', '~> 1'\ngroup :test do\n  gem \"c\"\nend",
    "depends rubygems:b 2, depends rubygems:c 4",
  ],
  [
    "mix.exs",
    'def project, do: [app: :own]\ndefp deps do\n  # {:decoy, "1.0"}\n  [{:b, "~> 1.0"}, {:ok, "decoy"},\n  {:c,\n in_umbrella: true}]\nend',
    "defines hex:own 1, depends hex:b 4, depends hex:c 5",
  ],
  [
    "Own.podspec",
    "Pod::Spec.new do |s|\n  s.name = 'Own'\n  s.dependency 'B/Core', '~> 1'\n  s.dependency 'Own/Core'\n  # s.dependency 'Decoy'\nend",
    "defines cocoapods:Own 2, depends cocoapods:B 3",
  ],
  [
    "own-1.0-1.rockspec",
    'package = "Own"\ndependencies = {\n  "lua >= 5.1", -- "decoy"\n  "b ~> 1",\n}\ntest_dependencies = { "c" }\nbuild = { type = "decoy" }',
    "defines luarocks:own 1, depends luarocks:b 4, depends luarocks:c 6",
  ],
  ["a.gemspec", 's.name = "own"\ns.add_dependency("b")', "defines rubygems:own 1, depends rubygems:b 2"],
  [
    "Own.csproj",
    '<Project><ItemGroup>\n<Compile Include="Decoy.cs" /><PackageReference Include="B" />\n<ProjectReference Include="..\\C\\C.D.csproj" /></ItemGroup></Project>',
    "defines nuget:Own 1, depends nuget:B 2, depends nuget:C.D 3",
  ],
];
