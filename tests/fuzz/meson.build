# Any compiler builds the targets. tests/fuzz/run links them, with clang.
readers = static_library('readers', 'readers.c', dependencies: [exchange_dep, importer_dep])
if cc.get_id() == 'clang'
  executable(
    'fuzz-readers', link_whole: readers, dependencies: [exchange_dep, importer_dep],
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=aiImportFileFromMemoryWithProperties,--wrap=aiReleaseImport'],
    build_by_default: false,
  )
endif
