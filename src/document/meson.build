document_uses = get_variable('scene_dep', declare_dependency(dependencies: core_dep, include_directories: '../scene'))
document_dep = declare_dependency(
  link_with: static_library(
    'document',
    'document.c', 'keying.c', 'playhead.c', 'posing.c', 'revisions.c', 'selection.c', 'shown.c',
    c_args: strict, dependencies: document_uses,
  ),
  include_directories: '.',
  dependencies: document_uses,
)
