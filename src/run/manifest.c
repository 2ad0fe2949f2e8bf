#include "manifest.h"

#include "base/source.h"
#include "digest.h"
#include "run.h"
#include "settings/settings-table.h"
#include "storage/folder.h"

#define FORMAT "luseq.run"

/* Scripts read this file, so every member is written, even where it holds its default. */
#define MEMBER(Type, member, form) LQ_FIELD(Type, member, #member, form, LQ_FIELD_ALWAYS)
#define REQUIRED(Type, member, form) LQ_FIELD(Type, member, #member, form, LQ_FIELD_REQUIRED)
#define OPTIONAL(Type, member, form) LQ_FIELD(Type, member, #member, form, 0)
#define LINES_OF(form) LQ_ARRAY_OF(form, LQ_JSON_BLOCK)

// clang-format off
static const LqForm state_form = LQ_CHOICE_FORM("Running", "Complete", "Cancelled", "Failed");
static const LqForm cause_form =
    LQ_CHOICE_FORM("other", "cancelled", "disk-full", "unwritable", "device", "input");

const LqForm lq_form_failure = LQ_RECORD_FORM(LqFailure, LQ_JSON_BLOCK, NULL,
    REQUIRED(LqFailure, cause, &cause_form),
    REQUIRED(LqFailure, frame, &lq_form_tick),
    REQUIRED(LqFailure, message, &lq_form_text),
    REQUIRED(LqFailure, advice, &lq_form_text));

static const LqForm document_form = LQ_RECORD_FORM(LqRunDocument, LQ_JSON_INLINE, NULL,
    OPTIONAL(LqRunDocument, id, &lq_form_text),
    REQUIRED(LqRunDocument, source, &lq_form_text),
    OPTIONAL(LqRunDocument, sha256, &lq_form_text));

const LqForm lq_form_clock = LQ_RECORD_FORM(LqClock, LQ_JSON_INLINE, NULL,
    REQUIRED(LqClock, origin, &lq_form_tick),
    REQUIRED(LqClock, ticks_per_second, &lq_form_tick),
    REQUIRED(LqClock, rate, &lq_form_rate));

const LqForm lq_form_frame_range = LQ_RECORD_FORM(LqFrameRange, LQ_JSON_INLINE, NULL,
    REQUIRED(LqFrameRange, first, &lq_form_tick),
    REQUIRED(LqFrameRange, end, &lq_form_tick),
    REQUIRED(LqFrameRange, step, &lq_form_tick));

static const LqForm conventions_form = LQ_RECORD_FORM(LqRunConventions, LQ_JSON_BLOCK, NULL,
    OPTIONAL(LqRunConventions, axes, &lq_form_text),
    OPTIONAL(LqRunConventions, pixels, &lq_form_text),
    OPTIONAL(LqRunConventions, encoding, &lq_form_text),
    OPTIONAL(LqRunConventions, lighting, &lq_form_text),
    OPTIONAL(LqRunConventions, history, &lq_form_text),
    OPTIONAL(LqRunConventions, seed, &lq_form_text));

static const LqForm layer_form = LQ_RECORD_FORM(LqRunLayer, LQ_JSON_INLINE, NULL,
    REQUIRED(LqRunLayer, name, &lq_form_text),
    REQUIRED(LqRunLayer, channels, &lq_form_texts),
    REQUIRED(LqRunLayer, meaning, &lq_form_text));

const LqForm lq_form_run_build = LQ_RECORD_FORM(LqRunBuild, LQ_JSON_BLOCK, NULL,
    REQUIRED(LqRunBuild, version, &lq_form_text),
    REQUIRED(LqRunBuild, compiler, &lq_form_text),
    REQUIRED(LqRunBuild, sha256, &lq_form_text));

const LqForm lq_form_run_device = LQ_RECORD_FORM(LqRunDevice, LQ_JSON_BLOCK, NULL,
    OPTIONAL(LqRunDevice, name, &lq_form_text),
    OPTIONAL(LqRunDevice, driver, &lq_form_text),
    OPTIONAL(LqRunDevice, api, &lq_form_text),
    OPTIONAL(LqRunDevice, cpu, &lq_form_text));

static const LqForm resume_form = LQ_RECORD_FORM(LqRunResume, LQ_JSON_BLOCK, NULL,
    REQUIRED(LqRunResume, time, &lq_form_text),
    REQUIRED(LqRunResume, kept, &lq_form_tick),
    MEMBER(LqRunResume, differences, LINES_OF(&lq_form_text)));

static const LqForm font_form = LQ_RECORD_FORM(LqRunFont, LQ_JSON_INLINE, NULL,
    REQUIRED(LqRunFont, title, &lq_form_text),
    REQUIRED(LqRunFont, family, &lq_form_text),
    REQUIRED(LqRunFont, source, &lq_form_text));

static const LqForm input_form = LQ_RECORD_FORM(LqRunInput, LQ_JSON_INLINE, NULL,
    REQUIRED(LqRunInput, path, &lq_form_text),
    REQUIRED(LqRunInput, source, &lq_form_text),
    REQUIRED(LqRunInput, sha256, &lq_form_text),
    REQUIRED(LqRunInput, bytes, &lq_form_tick));

static const LqManifest defaults = {.settings = LQ_DEFAULT_RENDER_SETTINGS};
static const LqForm manifest_form = LQ_RECORD_FORM(LqManifest, LQ_JSON_BLOCK, &defaults,
    REQUIRED(LqManifest, state, &state_form),
    MEMBER(LqManifest, failure, LQ_OPTIONAL_OF(&lq_form_failure)),
    REQUIRED(LqManifest, created, &lq_form_text),
    REQUIRED(LqManifest, sequence, &document_form),
    REQUIRED(LqManifest, world, &document_form),
    REQUIRED(LqManifest, clock, &lq_form_clock),
    REQUIRED(LqManifest, frames, &lq_form_frame_range),
    MEMBER(LqManifest, committed, LINES_OF(&lq_form_frame_range)),
    MEMBER(LqManifest, shards, &lq_form_index),
    MEMBER(LqManifest, preset, &lq_form_text),
    REQUIRED(LqManifest, settings, &lq_form_render_settings),
    REQUIRED(LqManifest, digest, &lq_form_text),
    MEMBER(LqManifest, conventions, &conventions_form),
    MEMBER(LqManifest, layers, LQ_MAP_OF(&layer_form, LQ_JSON_BLOCK)),
    MEMBER(LqManifest, studio_light, &lq_form_flag),
    MEMBER(LqManifest, warnings, LINES_OF(&lq_form_text)),
    REQUIRED(LqManifest, build, &lq_form_run_build),
    REQUIRED(LqManifest, device, &lq_form_run_device),
    MEMBER(LqManifest, resumes, LINES_OF(&resume_form)),
    MEMBER(LqManifest, cameras, &lq_form_texts),
    MEMBER(LqManifest, bindings, &lq_form_texts),
    MEMBER(LqManifest, tracks, &lq_form_texts),
    LQ_FIELD(LqManifest, sounds, "sounds", &lq_form_texts, 0),
    LQ_FIELD(LqManifest, fonts, "fonts", LINES_OF(&font_form), 0),
    MEMBER(LqManifest, provenance, &lq_form_json),
    MEMBER(LqManifest, objects, &lq_form_json),
    REQUIRED(LqManifest, inputs, LINES_OF(&input_form)));
// clang-format on

static const char *const nullable[] = {"failure", "preset", "objects", "provenance", NULL};
const LqFileFormat lq_run_format = {FORMAT, LQ_RUN_VERSION, &manifest_form, nullable};

LqManifest *lq_manifest_new(const LqManifest *draft) {
    return lq_record_new(&manifest_form, draft);
}

LqManifest *lq_manifest_ref(const LqManifest *manifest) {
    return lq_record_ref(manifest);
}

void lq_manifest_unref(LqManifest *manifest) {
    lq_record_unref(&manifest_form, manifest);
}

const char *lq_run_state_get_name(LqRunState state) {
    return state_form.choices[state];
}

GBytes *lq_manifest_serialize(const LqManifest *manifest) {
    LqJsonWriter writer = {.out = g_string_new(NULL)};
    lq_json_begin_object(&writer, NULL, LQ_JSON_BLOCK);
    lq_json_put_text(&writer, "format", FORMAT);
    lq_json_put_whole(&writer, "version", LQ_RUN_VERSION);
    for (const LqField *field = manifest_form.fields; field->name; field++) {
        if (field->offset == offsetof(LqManifest, failure) && !manifest->failure)
            lq_json_put_text(&writer, field->name, NULL);
        else if (field->offset == offsetof(LqManifest, digest))
            lq_digest_write(&writer, lq_digest_manifest);
        else
            lq_record_write(field->form, (const char *)manifest + field->offset, &writer,
                            field->name);
    }
    lq_json_end_object(&writer);
    return g_string_free_to_bytes(writer.out);
}

static void check_manifest(const LqManifest *manifest, const char *file, LqProblems *problems) {
    LqFrameRange frames = manifest->frames;
    LqTime time;
    lq_render_settings_check(&manifest->settings, file, problems);
    if (frames.step == 0 || frames.first >= frames.end ||
        lq_frame_range_count(frames) > LQ_MAX_RUN_FRAMES)
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, "frames",
                        _("a run has from 1 to %d frames"), LQ_MAX_RUN_FRAMES);
    else if (manifest->clock.ticks_per_second == 0 ||
             !lq_clock_get_time(&manifest->clock, lq_frame_range_get_last(frames), &time))
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, "clock",
                        _("the last frame's time overflows this clock"));
    if (manifest->shards > MIN(LQ_MAX_SHARDS, lq_frame_range_count(frames)))
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, "shards",
                        _("a run has at most %d shards, and no more shards than frames"),
                        LQ_MAX_SHARDS);
    LQ_EACH (input, manifest->inputs)
        if (!g_str_has_prefix(input->path, LQ_INPUTS_NAME "/") || !lq_path_is_plain(input->path))
            lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, "inputs",
                            _("\"%s\" is not a path within the run's inputs"), input->path);
    if (!g_path_is_absolute(manifest->sequence.source) ||
        !g_path_is_absolute(manifest->world.source))
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, NULL,
                        _("the sources of the sequence and the World must be absolute paths"));
}

/* A preset may leave a setting out, but in a run its default would be a guess. */
static void require_settings(const LqJson *root) {
    LqJson settings = lq_json_get_member(root, "settings");
    for (const LqField *field = lq_form_render_settings.fields; field->name; field++)
        if (field->flags & LQ_FIELD_ALWAYS && !lq_json_get_member(&settings, field->name).node)
            lq_json_report(&settings, LQ_PROBLEM_WRONG_TYPE, _("The member \"%s\" is missing"),
                           field->name);
}

static void drop_if_null(const LqJson *object, const char *name) {
    JsonNode *node = lq_json_get_member(object, name).node;
    if (node && json_node_is_null(node))
        json_object_remove_member(json_node_get_object(object->node), name);
}

static LqManifest *parse_manifest(GBytes *text, const char *file, LqProblems *problems) {
    g_autoptr(LqJsonDocument) document =
        lq_json_parse_format(text, file, FORMAT, LQ_RUN_VERSION, problems);
    if (!document)
        return NULL;
    LqJson root = lq_json_get_root(document);
    for (const char *const *name = nullable; *name; name++)
        drop_if_null(&root, *name);
    g_autoptr(LqManifest) manifest = lq_record_read(&manifest_form, &root);
    if (lq_problems_count_errors(problems) == 0) {
        require_settings(&root);
        check_manifest(manifest, file, problems);
    }
    if (lq_problems_count_errors(problems) == 0 &&
        lq_digest_is_broken(&root, lq_digest_manifest(root.node)))
        lq_problem_set_repair(
            lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, NULL,
                            _("its clock, frames or settings have changed since the run was made")),
            _("Undo the change to run.json, or render a new run."));
    return lq_problems_count_errors(problems) == 0 ? g_steal_pointer(&manifest) : NULL;
}

LqManifest *lq_manifest_load(const char *run, GError **error) {
    g_autofree char *file = g_build_filename(run, LQ_MANIFEST_NAME, NULL);
    g_autoptr(LqSource) files = lq_source_new_for_files();
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) text = lq_source_read(files, file, LQ_JSON_MAX_BYTES, &cause);
    if (!text) {
        lq_fail(error, LQ_ERROR_INVALID, _("%s is not a run: %s: %s"), run, LQ_MANIFEST_NAME,
                cause->message);
        return NULL;
    }
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqManifest *manifest = parse_manifest(text, file, problems);
    if (!manifest) {
        g_autofree char *message = lq_problems_format(problems);
        lq_fail(error, lq_problems_get_code(problems), "%s", g_strchomp(message));
    }
    return manifest;
}
