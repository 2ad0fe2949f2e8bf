document_dep = declare_dependency(
  link_with: static_library(
    'document',
    'document.c', 'keying.c', 'playhead.c', 'posing.c', 'revisions.c', 'selection.c', 'shown.c',
    c_args: strict, dependencies: scene_dep,
  ),
  include_directories: '.',
  dependencies: scene_dep,
)
