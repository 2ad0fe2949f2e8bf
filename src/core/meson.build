subdir('edit')

core_sources = files(
  'base/vec.c',
)

core_uses = [
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
  cc.find_library('m'),
]

core_dep = declare_dependency(
  link_with: static_library(
    'core', core_sources, edit_sources,
    c_args: strict, dependencies: core_uses, gnu_symbol_visibility: 'hidden',
  ),
  include_directories: '.',
  dependencies: core_uses,
)
