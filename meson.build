project(
  'luseq', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
i18n = import('i18n')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="luseq"',
  '-DLQ_VERSION="@0@"'.format(meson.project_version()),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  # A fused multiply-add rounds once instead of twice, so poses would differ between machines.
  '-ffp-contract=off',
  # Callbacks have the signatures that GLib gives them.
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  language: 'c',
)

# Every target under src/ passes these as c_args.
strict = cc.get_supported_arguments(
  '-Wconversion', '-Wformat=2', '-Wmissing-prototypes', '-Wpointer-arith', '-Wshadow',
  '-Wstrict-prototypes', '-Wundef', '-Wvla', '-Wwrite-strings',
)

# In the order of docs/architecture.md: a library sees only the headers of those that it depends on.
subdir('src/core')
subdir('src/player')
subdir('src/codecs')
subdir('src/media')
subdir('src/scene')
subdir('src/importer')
subdir('src/spatial')
subdir('src/generate')
subdir('src/render')
subdir('src/run')
subdir('src/capture')
subdir('src/exchange')
subdir('src/cli')
subdir('fixtures')
subdir('data/cli')
subdir('po')

install_subdir('docs', install_dir: get_option('datadir') / 'doc/luseq', strip_directory: true)
install_data('CHANGELOG.md', install_dir: get_option('datadir') / 'doc/luseq')

if get_option('editor')
  gnome = import('gnome')
  gtk_dep = dependency('gtk4', version: '>= 4.8', include_type: 'system')
  adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
  subdir('src/document')
  subdir('src/toolkit')
  subdir('src/viewport')
  subdir('src/timeline')
  subdir('data')
  subdir('src/app')
endif

if get_option('tests')
  subdir('tests')
  subdir('bench')
endif
