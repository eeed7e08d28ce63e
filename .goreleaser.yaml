# goreleaser release --snapshot --clean   builds every archive into dist/, and publishes nothing.
version: 2
project_name: reachsat

env: [CGO_ENABLED=0]

before:
  hooks:
    - mkdir -p completions
    - sh -c 'for shell in bash zsh fish powershell; do go run -trimpath ./cmd/reachsat completion $shell >completions/reachsat.$shell || exit; done'

builds:
  - &build
    id: reachsat
    binary: reachsat
    main: ./cmd/reachsat
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/reachsat/reachsat/internal/version.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *build
    id: reachsat-mpsat
    binary: reachsat-mpsat
    main: ./cmd/reachsat-mpsat

archives:
  - formats: [tar.gz]
    format_overrides: [{goos: windows, formats: [zip]}]
    wrap_in_directory: true
    files: [README.md, CHANGELOG.md, LICENSE, docs, examples, completions]

checksum:
  name_template: checksums.txt

changelog:
  disable: true # there is CHANGELOG.md
