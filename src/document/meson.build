document_dep = declare_dependency(
  link_with: static_library(
    'document',
    'document.c', 'keying.c', 'posed-plan.c', 'posing.c', 'selection.c', 'transport.c',
    c_args: strict, dependencies: scene_dep,
  ),
  include_directories: '.',
  dependencies: scene_dep,
)
