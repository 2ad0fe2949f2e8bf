resources = gnome.compile_resources(
  'editor-resources', 'luseq.gresource.xml', c_name: 'lq', extra_args: '--manual-register',
)

resources_dep = declare_dependency(
  link_with: static_library('resources', resources, dependencies: gtk_dep),
  sources: resources[1],
  include_directories: '.',
)

install_data('local.luseq.Editor.desktop', install_dir: get_option('datadir') / 'applications')
install_data(
  'icons/scalable/apps/luseq.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
)
