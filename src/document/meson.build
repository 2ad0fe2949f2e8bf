document_dep = declare_dependency(
  link_with: static_library(
    'document',
    'document.c', 'document-media.c', 'keying.c', 'outputs.c', 'posed-plan.c', 'posing.c', 'selection.c', 'subject.c', 'transport.c', 'unkeyed.c',
    c_args: strict, dependencies: [scene_dep, media_dep],
  ),
  include_directories: '.',
  dependencies: [scene_dep, media_dep],
)
