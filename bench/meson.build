# Built by bench/run, and with the tests so that they cannot rot.
stopwatch_dep = declare_dependency(
  link_with: static_library('stopwatch', 'stopwatch.c', dependencies: scene_dep),
  dependencies: scene_dep,
)
executable('bench-core', 'core.c', dependencies: stopwatch_dep)
executable('bench-draw', 'draw.c', dependencies: [stopwatch_dep, render_dep])
executable('bench-quality', 'quality.c', dependencies: [stopwatch_dep, render_dep])
if get_option('editor')
  executable('bench-editor', 'editor.c', dependencies: [stopwatch_dep, app_dep, ui_support_dep])
endif
