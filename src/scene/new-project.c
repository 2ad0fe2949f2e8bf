/* New sequences over a World. */
#include "builder/scene-builder.h"
#include "framing.h"
#include "project.h"

/* The glTF that the World is, or the one that it places. The caller frees the path. */
static char *find_animated_model(const LqScene *scene, const char *object, LqProblems *problems) {
    if (!scene->file)
        return g_strdup(scene->path);
    if (object && !(object = lq_world_resolve_placer(scene->world, object, problems)))
        return NULL;
    const LqObject *found = NULL;
    guint count = 0;
    LQ_EACH (each, scene->file->objects)
        if (each->model && (!object || lq_id_equal(each->id, object)) && count++ == 0)
            found = each;
    if (found && count == 1)
        return lq_world_file_resolve_path(scene->file, found->model);
    LqProblem *problem =
        lq_problems_add(problems, LQ_PROBLEM_MISSING_TARGET, scene->path, NULL,
                        _("an animation needs one placed model, and there are %u"), count);
    if (count > 1)
        lq_problem_set_repair(problem, _("Choose the object that places it with --object."));
    return NULL;
}

static LqSequence *make_tracks(const LqScene *scene, LqSource *source,
                               const LqNewProjectOptions *options, GCancellable *cancellable,
                               LqProblems *problems) {
    g_autoptr(LqSequence) empty = lq_sequence_new_empty(scene->path);
    LqSequence draft = *empty;
    draft.world.id = scene->world->id;
    if (options->rate.num > 0)
        draft.rate = options->rate;
    if (!options->import.animation)
        return lq_sequence_new(&draft);
    g_autofree char *path = find_animated_model(scene, options->import.object, problems);
    if (!path)
        return NULL;
    draft.range.end = 1;
    g_autoptr(LqSequence) instant = lq_sequence_new(&draft);
    LqImportOptions import = options->import;
    import.take_view = TRUE;
    return lq_animation_import(instant, scene, source, path, &import, cancellable, problems);
}

static gboolean has_camera(const LqPlan *plan) {
    for (guint i = 0; i < lq_plan_count_bindings(plan); i++)
        if (lq_plan_get_binding(plan, i)->is_camera)
            return TRUE;
    return FALSE;
}

static LqSequence *with_camera(const LqSequence *sequence, const LqView *view) {
    const LqBaseValue base[] = {
        {"translation", lq_value_from_vec3(view->translation)},
        {"rotation", lq_value_from_quat(view->rotation)},
        {"lens.fov_y", lq_value_from_number(view->lens.fov_y)},
        {"lens.near", lq_value_from_number(view->lens.near)},
        {"lens.far", lq_value_from_number(view->lens.far)},
    };
    g_autofree char *id = lq_sequence_make_id(sequence, LQ_PART_BINDING, "camera");
    return lq_sequence_with(sequence, LQ_PART_BINDING,
                            &(LqBinding){id, .base = {base, G_N_ELEMENTS(base)}});
}

static LqSequence *with_view(const LqScene *scene, const LqSequence *sequence) {
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(scene->world, sequence, ignored);
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    LqSequence draft = *sequence;
    draft.exposure = lq_scene_estimate_exposure(scene, frame);
    if (has_camera(plan))
        return lq_sequence_new(&draft);
    LqView view = lq_view_frame_bounds(lq_scene_find_swept_bounds(scene, sequence));
    return with_camera(&draft, &view);
}

static LqScene *place_variant(LqSource *source, const char *model,
                              const LqNewProjectOptions *options, GCancellable *cancellable,
                              LqProblems *problems) {
    g_autoptr(LqWorldFile) wrapper = lq_world_file_wrap(model);
    LqObject object = wrapper->objects.items[0];
    object.variant = options->variant;
    g_autoptr(LqWorldFile) chosen = lq_world_file_with(wrapper, &object);
    /* First with no path, so that no problem names a file that does not exist. */
    g_autoptr(LqScene) scene = lq_scene_new_from_file(chosen, NULL, source, cancellable, problems);
    g_autoptr(LqWorldFile) moved = lq_world_file_relocate(chosen, options->new_world_path);
    return scene ? lq_scene_new_from_file(moved, scene, source, cancellable, problems) : NULL;
}

gboolean lq_project_start_with(LqProject *project, LqSource *source, const char *world_path,
                               const LqNewProjectOptions *options, GCancellable *cancellable,
                               LqProblems *problems) {
    project->scene = options->variant
                         ? place_variant(source, world_path, options, cancellable, problems)
                         : lq_scene_load(source, world_path, cancellable, problems);
    if (!project->scene)
        return FALSE;
    g_autoptr(LqSequence) without_camera =
        make_tracks(project->scene, source, options, cancellable, problems);
    if (!without_camera)
        return FALSE;
    project->sequence = with_view(project->scene, without_camera);
    project->plan =
        lq_plan_prepare(project->scene->world, project->sequence, &lq_default_limits, problems);
    return project->plan != NULL;
}

gboolean lq_project_start(LqProject *project, LqSource *source, const char *world_path,
                          GCancellable *cancellable, LqProblems *problems) {
    return lq_project_start_with(project, source, world_path, &(LqNewProjectOptions){0},
                                 cancellable, problems);
}
