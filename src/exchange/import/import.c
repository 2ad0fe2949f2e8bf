/* The steps that all imports share, around the format's reader. */
#include "base/file-type.h"
#include "clip-planes.h"
#include "formats/formats.h"
#include "framing.h"

static LqSequence *import_poses(const LqSequence *sequence, const LqScene *scene, LqSource *source,
                                const char *path, const LqFileImportOptions *options,
                                GCancellable *cancellable, LqProblems *problems) {
    const LqFormat *format = &lq_formats[options->format];
    if (!format->read) {
        lq_problems_add(problems, LQ_PROBLEM_UNSUPPORTED, path, NULL,
                        _("%s holds no poses to import"), format->name);
        return NULL;
    }
    g_autofree char *main_file = lq_format_find_main_file(options->format, path);
    g_autoptr(GArray) poses = g_array_new(FALSE, FALSE, sizeof(LqImportPose));
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    LqTrajectory trajectory = {main_file,      source,        options,
                               cancellable,    problems,      .applied = LQ_SIMILARITY_IDENTITY,
                               .poses = poses, .texts = texts};
    lq_channels_add(&trajectory.channels, LQ_CHANNEL_TRANSLATION);
    lq_channels_add(&trajectory.channels, LQ_CHANNEL_ROTATION);
    if (!format->read(&trajectory) ||
        !lq_trajectory_normalize(&trajectory, options->rate ? *options->rate : sequence->rate))
        return NULL;
    return lq_trajectory_to_keys(&trajectory, sequence, scene);
}

static LqSequence *import_animation(const LqSequence *sequence, const LqScene *scene,
                                    LqSource *source, const char *path,
                                    const LqFileImportOptions *options, GCancellable *cancellable,
                                    LqProblems *problems) {
    g_autoptr(LqSequence) imported = lq_animation_import(
        sequence, scene, source, path, &options->animation, cancellable, problems);
    if (!imported)
        return NULL;
    LqSequence *result = lq_sequence_ref(imported);
    LqBox bounds = LQ_BOX_EMPTY;
    LQ_EACH (each, imported->bindings) {
        const LqBinding *binding = *each;
        if (binding->kind != LQ_BINDING_CAMERA ||
            binding == lq_sequence_find(sequence, LQ_PART_BINDING, binding->id))
            continue;
        if (lq_box_is_empty(bounds))
            bounds = lq_scene_find_swept_bounds(scene, imported);
        lq_camera_fit_clip_planes(&result, binding->id, bounds, TRUE, TRUE, problems);
    }
    return result;
}

static void report_unused_cameras(const LqSequence *before, const LqPlan *after,
                                  LqProblems *problems) {
    if (!lq_sequence_selects_camera(before))
        return;
    LQ_EACH (each, lq_plan_get_sequence(after)->bindings) {
        const char *id = (*each)->id;
        if (!lq_plan_find_binding(after, id)->is_camera ||
            lq_sequence_find(before, LQ_PART_BINDING, id))
            continue;
        LqProblem *problem = lq_problems_add(problems, LQ_PROBLEM_NO_VIEW, NULL, NULL,
                                             _("the import did not change the cuts"));
        lq_problem_set_repair(
            lq_problem_add_id(lq_problem_make_warning(problem), id),
            _("Add a cut to see the camera \"%s\"."),
            lq_name_part_in(problems, after, lq_plan_get_sequence(after), LQ_PART_BINDING, id));
    }
}

LqSequence *lq_import_file(const LqSequence *sequence, const LqScene *scene, LqSource *source,
                           const char *path, const LqFileImportOptions *options,
                           GCancellable *cancellable, LqProblems *problems) {
    if (!lq_file_type_check_content(path, LQ_EXPECT_POSES, problems))
        return NULL;
    g_autoptr(LqSequence) result =
        options->format == LQ_FORMAT_GLTF
            ? import_animation(sequence, scene, source, path, options, cancellable, problems)
            : import_poses(sequence, scene, source, path, options, cancellable, problems);
    g_autoptr(LqPlan) plan =
        result ? lq_plan_prepare(scene->world, result, &lq_default_limits, problems) : NULL;
    if (!plan)
        return NULL;
    report_unused_cameras(sequence, plan, problems);
    return g_steal_pointer(&result);
}
