luseq = executable(
  'luseq',
  'check.c',
  'eval.c',
  'main.c',
  'options.c',
  'print.c',
  'signals.c',
  c_args: strict,
  dependencies: [render_dep, scene_dep],
  install: true,
)
