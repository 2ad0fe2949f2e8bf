subdir('edit')

core_sources = files(
  'base/clock.c',
  'base/error.c',
  'base/image.c',
  'base/json-guard.c',
  'base/json-writer.c',
  'base/json.c',
  'base/problems.c',
  'base/record-pack.c',
  'base/record-read.c',
  'base/record-write.c',
  'base/record.c',
  'base/source.c',
  'base/spelling.c',
  'base/ticks.c',
  'base/value.c',
  'base/vec.c',
  'model/binding.c',
  'model/property.c',
  'model/sequence-file.c',
  'model/sequence-forms.c',
  'model/sequence.c',
  'model/view.c',
  'model/world.c',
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
