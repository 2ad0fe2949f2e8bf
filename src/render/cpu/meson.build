# Optimised in every build, like the rays. The flags change no result.
cpu_args = [strict, '-fno-math-errno', '-fno-trapping-math']

kernels = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mbmi', '-mbmi2']
  kernels += {'avx2': avx2, 'avx512': avx2 + ['-mavx512f', '-mavx512vl', '-mavx512dq', '-mavx512bw']}
endif

cpu_renderer = [
  static_library(
    'cpu', 'bins.c', 'clusters.c', 'cpu-renderer.c', 'rasterizer.c', 'rough-glass.c',
    c_args: cpu_args, include_directories: '..', dependencies: render_uses,
    override_options: ['optimization=2'],
  ),
]
foreach name, flags : kernels
  cpu_renderer += static_library(
    name, 'kernel/kernel.c', c_args: [cpu_args, flags, f'-DLQ_KERNEL=lq_@name@_kernel', '-Wno-psabi'],
    include_directories: '..', dependencies: render_uses, override_options: ['optimization=2'],
  )
endforeach
