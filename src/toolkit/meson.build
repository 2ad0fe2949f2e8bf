toolkit_uses = [core_dep, gtk_dep, adwaita_dep]
toolkit_dep = declare_dependency(
  link_with: static_library(
    'toolkit', 'compat.c', 'widgets.c', c_args: strict, dependencies: toolkit_uses,
  ),
  include_directories: '.',
  dependencies: toolkit_uses,
)
