capture_uses = [media_dep, run_dep, render_dep, scene_dep, spatial_dep]

capture_dep = declare_dependency(
  link_with: static_library(
    'capture',
    'pipeline/attempt.c',
    'capture.c',
    'pipeline/frame-renderer.c',
    'pipeline/journal-line.c',
    'preflight/input-recorder.c',
    'preflight/fingerprint.c',
    'preflight/job.c',
    'preflight/job-manifest.c',
    'farm/merge.c',
    'pipeline/pipeline.c',
    'preset.c',
    'preflight/resources.c',
    'resume.c',
    'farm/slurm.c',
    c_args: [strict, '-DLQ_CPU_FAMILY="@0@"'.format(host_machine.cpu_family())],
    dependencies: capture_uses,
  ),
  include_directories: '.',
  dependencies: capture_uses,
)
