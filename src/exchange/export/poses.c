/* Collects an export's poses, from a run's journal or by sampling a sequence. */
#include "base/spelling.h"
#include "eval/labels.h"
#include "exporter.h"
#include "frame-ranges.h"
#include "verify.h"
#include "json/json-reader.h"

static gboolean read_lens(const LqJson *camera, LqLens *lens) {
    *lens = lq_default_lens;
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++) {
        const LqProperty *property = &lq_channels[channel];
        LqJson member = lq_json_get_member(camera, property->path);
        LqValue value = lq_value_from_number(0);
        /* The focal length only repeats fov_y. Older runs lack the channels after the f-stop. */
        if (property->group != LQ_GROUP_LENS || property->type != LQ_TYPE_FLOAT ||
            channel == LQ_CHANNEL_FOCAL_LENGTH || (channel > LQ_CHANNEL_F_STOP && !member.node))
            continue;
        if (!lq_json_read_number(&member, &value.number))
            return FALSE;
        if (!lq_constraint_allows(property->constraint, value.number))
            return lq_json_refuse(&member, lq_constraint_describe(property->constraint));
        lq_channel_set(channel, lens, &value);
    }
    LqJson projection = lq_json_get_member(camera, lq_channels[LQ_CHANNEL_PROJECTION].path);
    return lq_json_read_choice(&projection, lq_projection_names, &lens->projection);
}

static gboolean read_record(LqExporter *exporter, const LqFrameRecord *record, const char *file) {
    g_autoptr(GError) error = NULL;
    if (!lq_run_check_line(exporter->run, record, &error)) {
        lq_problem_set_repair(lq_problems_add(exporter->problems, LQ_PROBLEM_BAD_VALUE, file, NULL,
                                              "%s", error->message),
                              _("`luseq resume` renders that frame again."));
        return FALSE;
    }
    g_autoptr(GBytes) line = g_bytes_new_static(record->line, strlen(record->line));
    g_autoptr(LqJsonDocument) document = lq_json_parse(line, file, exporter->problems);
    if (!document)
        return FALSE;
    LqJson root = lq_json_get_root(document), camera = lq_json_get_member(&root, "camera");
    LqJson translation = lq_json_get_member(&camera, "translation");
    LqJson rotation = lq_json_get_member(&camera, "rotation");
    LqJson cut = lq_json_get_member(&camera, "cut");
    LqExportPose pose = {.frame = record->frame, .camera = record->camera, .record = record};
    LqValue position, orientation;
    if (!lq_json_read_numbers(&translation, 3, position.parts) ||
        !lq_json_read_numbers(&rotation, 4, orientation.parts) ||
        !read_lens(&camera, &pose.view.lens))
        return FALSE;
    pose.view.translation = position.vec3;
    pose.view.rotation = orientation.quat;
    if (lq_json_get_type_held(&cut) == G_TYPE_STRING)
        pose.cut = g_intern_string(json_node_get_string(cut.node));
    g_array_append_val(exporter->storage, pose);
    return TRUE;
}

static gboolean report_missing(const LqExporter *exporter, LqFrameRange wanted) {
    guint found = exporter->storage->len;
    if (found == lq_frame_range_count(wanted))
        return TRUE;
    LqProblem *problem = lq_problems_add(
        exporter->problems, LQ_PROBLEM_NO_VIEW, lq_run_get_path(exporter->run), NULL,
        _("the run holds %u of these %" PRIu64 " frames"), found, lq_frame_range_count(wanted));
    if (lq_run_get_manifest(exporter->run)->state != LQ_RUN_COMPLETE)
        lq_problem_set_repair(problem, _("`luseq resume` finishes it."));
    if (found > 0)
        lq_problem_make_warning(problem);
    return found > 0;
}

gboolean lq_exporter_read_run(LqExporter *exporter) {
    const LqManifest *manifest = lq_run_get_manifest(exporter->run);
    LqFrameRange wanted = exporter->options->frames ? *exporter->options->frames : manifest->frames;
    g_autofree char *journal = lq_run_locate(exporter->run, LQ_JOURNAL_NAME);
    exporter->clock = manifest->clock;
    exporter->step = MAX(wanted.step, manifest->frames.step);
    exporter->width = manifest->settings.width;
    exporter->height = manifest->settings.height;
    for (guint i = 0; i < lq_run_count_frames(exporter->run); i++) {
        const LqFrameRecord *record = lq_run_get_frame(exporter->run, i);
        if (g_cancellable_is_cancelled(exporter->cancellable) ||
            (lq_frame_range_contains(wanted, record->frame) &&
             !read_record(exporter, record, journal)))
            return FALSE;
    }
    return report_missing(exporter, wanted);
}

gboolean lq_exporter_sample(const LqExporter *exporter, const LqExportPose *pose, LqFrame *frame) {
    if (lq_frame_sample_number(frame, &exporter->clock, pose->frame))
        return !g_cancellable_is_cancelled(exporter->cancellable);
    return lq_exporter_refuse(exporter, LQ_PROBLEM_LIMIT, NULL,
                              _("frame %" PRIu64 " has no exact time"), pose->frame);
}

static const LqPlanBinding *find_camera(const LqPlan *plan, const char *text,
                                        LqProblems *problems) {
    g_autofree LqNamed *cameras = g_new0(LqNamed, lq_plan_count_bindings(plan) + 1);
    guint count = 0;
    for (guint i = 0; i < lq_plan_count_bindings(plan); i++) {
        const LqPlanBinding *binding = lq_plan_get_binding(plan, i);
        if (binding->is_camera)
            cameras[count++] =
                (LqNamed){binding->id, lq_plan_get_label(plan, LQ_PART_BINDING, binding->id)};
    }
    guint found = lq_resolve_name(cameras, count, _("camera"), text, problems);
    return found == LQ_NONE ? NULL : lq_plan_find_binding(plan, cameras[found].id);
}

static gboolean choose_frames(const LqExporter *exporter, LqFrameRange *frames) {
    const LqPlan *plan = exporter->project->plan;
    if (exporter->options->frames)
        *frames = *exporter->options->frames;
    else if (!lq_plan_get_default_frames(plan, &exporter->clock, frames, exporter->problems))
        return FALSE;
    if (lq_frame_range_count(*frames) <= LQ_MAX_POSES)
        return lq_plan_check_frames(plan, &exporter->clock, *frames, exporter->problems);
    return lq_exporter_refuse(exporter, LQ_PROBLEM_LIMIT,
                              _("`luseq export --frames` exports a part."),
                              _("%" PRIu64 " frames exceed the limit of %d per file"),
                              lq_frame_range_count(*frames), LQ_MAX_POSES);
}

gboolean lq_exporter_sample_project(LqExporter *exporter) {
    const LqExportOptions *options = exporter->options;
    const LqPlan *plan = exporter->project->plan;
    exporter->clock = lq_sequence_get_clock(lq_plan_get_sequence(plan));
    if (options->rate)
        exporter->clock.rate = *options->rate;
    exporter->width = options->width ? options->width : lq_default_render_settings.width;
    exporter->height = options->height ? options->height : lq_default_render_settings.height;
    const LqPlanBinding *camera =
        options->camera ? find_camera(plan, options->camera, exporter->problems) : NULL;
    LqFrameRange frames;
    if ((options->camera && !camera) || !choose_frames(exporter, &frames))
        return FALSE;
    exporter->step = frames.step;
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    for (guint64 i = 0, count = lq_frame_range_count(frames); i < count; i++) {
        LqExportPose pose = {frames.first + i * frames.step};
        if (!lq_exporter_sample(exporter, &pose, frame))
            return FALSE;
        const LqShot *shot = lq_frame_get_shot(frame);
        pose.view = camera ? lq_frame_get_camera_view(frame, camera) : shot->view;
        if (camera)
            pose.view.lens = lq_lens_reframe(pose.view.lens, lq_plan_get_framing(plan));
        pose.camera = (camera ? camera : shot->camera)->id;
        pose.cut = !camera && shot->cut ? shot->cut->id : NULL;
        g_array_append_val(exporter->storage, pose);
    }
    return TRUE;
}
