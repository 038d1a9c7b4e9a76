version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, revive, unconvert, unparam]
  settings:
    misspell:
      ignore-rules: [centre, metre]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
