resources = gnome.compile_resources(
  'editor-resources', 'luseq.gresource.xml', c_name: 'lq', extra_args: '--manual-register',
)

resources_dep = declare_dependency(
  link_with: static_library('resources', resources, dependencies: gtk_dep),
  sources: resources[1],
  include_directories: '.',
)

datadir = get_option('datadir')
i18n.merge_file(
  input: 'local.luseq.Editor.desktop.in', output: 'local.luseq.Editor.desktop', type: 'desktop',
  po_dir: '../po', install: true, install_dir: datadir / 'applications',
)
i18n.merge_file(
  input: 'local.luseq.Editor.metainfo.xml.in', output: 'local.luseq.Editor.metainfo.xml',
  po_dir: '../po', install: true, install_dir: datadir / 'metainfo',
)
install_data('luseq-mime.xml', rename: 'luseq.xml', install_dir: datadir / 'mime/packages')
install_data('icons/scalable/apps/luseq.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('local.luseq.Editor.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
compiled_settings = gnome.compile_schemas(
  depend_files: 'local.luseq.Editor.gschema.xml', build_by_default: true,
)
gnome.post_install(
  glib_compile_schemas: true, update_desktop_database: true, update_mime_database: true,
)
