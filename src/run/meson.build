run_uses = [
  core_dep,
  dependency('libdeflate', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
  dependency('nettle', include_type: 'system'),
]

run_dep = declare_dependency(
  link_with: static_library(
    'run',
    'comparison.c',
    'comparison-json.c',
    'differences.c',
    'folder.c',
    'frame-ranges.c',
    'hash.c',
    'journal.c',
    'manifest.c',
    'metrics.c',
    'new-run.c',
    'png-file.c',
    'report/page.c',
    'report/pictures.c',
    'report/plots.c',
    'run.c',
    'run-settings.c',
    'run-writer.c',
    'verify.c',
    c_args: strict, dependencies: run_uses,
  ),
  include_directories: '.',
  dependencies: run_uses,
)
