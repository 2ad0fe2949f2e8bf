/* New sequences over a World. */
#include "framing.h"
#include "project.h"

gboolean lq_project_start(LqProject *project, LqSource *source, const char *world_path,
                          GCancellable *cancellable, LqProblems *problems) {
    project->scene = lq_scene_load(source, world_path, cancellable, problems);
    if (!project->scene)
        return FALSE;
    g_autoptr(LqSequence) empty = lq_sequence_new_empty(world_path);
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqPlan) still = lq_plan_prepare_preview(project->scene->world, empty, ignored);
    g_autoptr(LqFrame) frame = lq_frame_new(still);
    LqView view = lq_view_around(lq_scene_get_bounds(project->scene, frame, LQ_NONE));
    const LqBaseValue base[] = {
        {"translation", lq_value_from_vec3(view.translation)},
        {"rotation", lq_value_from_quat(view.rotation)},
        {"lens.fov_y", lq_value_from_number(view.lens.fov_y)},
        {"lens.near", lq_value_from_number(view.lens.near)},
        {"lens.far", lq_value_from_number(view.lens.far)},
    };
    LqSequence draft = *empty;
    draft.exposure = lq_scene_estimate_exposure(project->scene, frame);
    draft.world.id = project->scene->world->id;
    project->sequence = lq_sequence_with(
        &draft, LQ_PART_BINDING, &(LqBinding){"camera", .base = {base, G_N_ELEMENTS(base)}});
    project->plan =
        lq_plan_prepare(project->scene->world, project->sequence, &lq_default_limits, problems);
    return project->plan != NULL;
}
