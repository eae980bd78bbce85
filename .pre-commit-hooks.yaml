# `require_serial`, since the command spreads its files over the cores itself.
- id: lenient-java-check
  name: lenient-java check
  description: Refuses Java that does not parse, and shows the fix.
  entry: lenient-java check
  language: python
  types: [java]
  require_serial: true
- id: lenient-java-fix
  name: lenient-java fix
  description: Applies the safe fixes to Java that does not parse.
  entry: lenient-java fix
  language: python
  types: [java]
  require_serial: true
