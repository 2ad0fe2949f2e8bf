capture_uses = [run_dep, render_dep, scene_dep, spatial_dep]

capture_dep = declare_dependency(
  link_with: static_library(
    'capture',
    'attempt.c',
    'capture.c',
    'drawer.c',
    'frame-line.c',
    'freeze.c',
    'identity.c',
    'job.c',
    'job-manifest.c',
    'merge.c',
    'pipeline.c',
    'preset.c',
    'resources.c',
    'resume.c',
    'slurm.c',
    c_args: [strict, '-DLQ_CPU_FAMILY="@0@"'.format(host_machine.cpu_family())],
    dependencies: capture_uses,
  ),
  include_directories: '.',
  dependencies: capture_uses,
)
