# The manual page and the schemas are what the program itself says, so they cannot go stale.
custom_target(
  output: 'luseq.1', input: 'luseq.1.in', command: [find_program('make-man-page'), '@INPUT@', luseq],
  capture: true, env: {'LC_ALL': 'C.UTF-8'}, install: true, install_dir: get_option('mandir') / 'man1',
)
foreach format : ['sequence', 'world', 'preset', 'run']
  custom_target(
    output: format + '.schema.json', command: [luseq, 'schema', format], capture: true,
    install: true, install_dir: get_option('datadir') / 'luseq/schemas',
  )
endforeach
install_data(
  'luseq.bash', rename: 'luseq',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
