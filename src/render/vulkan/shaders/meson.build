glslang = find_program('glslangValidator')

# Each becomes a header with an array of SPIR-V words. The target is 1.2 because for 1.3 glslang
# turns `discard` into an instruction that needs one more device feature.
shader_headers = []
foreach shader : [
  'accumulate.frag', 'peel.frag', 'resolve.frag', 'screen.vert', 'sky.frag', 'solid.frag',
  'span.frag', 'surface.frag', 'surface.vert', 'tint.frag',
]
  shader_headers += custom_target(
    shader.underscorify(),
    input: shader,
    output: shader + '.inc',
    depfile: shader + '.d',
    command: [
      glslang, '--quiet', '--target-env', 'vulkan1.2', '--variable-name', shader.underscorify(),
      '-I' + meson.project_source_root() / 'src/render',
      '--depfile', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@',
    ],
  )
endforeach
