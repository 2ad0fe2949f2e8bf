/* The members of a sequence file. */
#include "model/sequence.h"
#include "settings/settings-table.h"

const LqSubsequence lq_default_subsequence = {.speed = {1, 1}, .inherit_bindings = TRUE};
const LqOutput lq_default_output = {.settings = LQ_DEFAULT_RENDER_SETTINGS};
const LqClip lq_default_clip = {.speed = {1, 1}};
const LqSound lq_default_sound = {.gain = 1};
const LqTitle lq_default_title = {.x = 0.5, .y = 0.5, .color = {1, 1, 1}, .scale = 1, .size = 0.08};
static const LqGameplayBlend gameplay_blend_defaults = {.restore_gameplay_camera = TRUE};

/* Stands in for members that were unreadable, so that they cause no further problems. */
static const LqSequence sequence_defaults = {
    .ticks_per_second = 1, .rate = {1, 1}, .range = {0, 1}};

static const LqForm kind_form = LQ_CHOICE_FORM("camera", "object", "node");
const LqForm lq_form_tangents = LQ_CHOICE_FORM("auto", "flat", "joined", "broken");
static const LqForm easing_form = LQ_CHOICE_FORM("linear", "ease-in", "ease-out", "ease-in-out");
static const LqForm path_type_form = LQ_CHOICE_FORM("centripetal", "polyline");
static const LqForm up_form = LQ_CHOICE_FORM("level", "transported");
static const LqForm offset_units_form = LQ_CHOICE_FORM("target", "metres");
static const LqForm axes_form = LQ_CHOICE_FORM("own", "model");
static const LqForm transition_form = LQ_CHOICE_FORM("move", "dissolve");
static const LqForm root_motion_form = LQ_CHOICE_FORM("repeat", "carry", "pinned");
static const LqForm pace_form = LQ_CHOICE_FORM("time", "distance");
static const LqForm align_form = LQ_CHOICE_FORM("center", "left", "right");
const LqForm lq_form_output_video = LQ_CHOICE_FORM("none", "mp4", "webm", "mov", "gif");
static const LqForm length_form = LQ_CHOICE_FORM("metre");
static const LqForm angle_form = LQ_CHOICE_FORM("radian");
const LqForm lq_form_interpolation =
    LQ_CHOICE_FORM("", "step", "linear", "cubic", "ease-in", "ease-out", "ease-in-out");

#define NEEDS(Type, member, name, form) LQ_FIELD(Type, member, name, form, LQ_FIELD_REQUIRED)
#define MAY(Type, member, name, form) LQ_FIELD(Type, member, name, form, 0)
#define ID(Type) NEEDS(Type, id, "id", &lq_form_text), LQ_NOTES_FIELDS(Type)
#define SPAN(Type)                                                                                 \
    NEEDS(Type, range.start, "start", &lq_form_tick), NEEDS(Type, range.end, "end", &lq_form_tick)
#define FADES(Type)                                                                                \
    MAY(Type, fade_in, "fade_in", &lq_form_tick), MAY(Type, fade_out, "fade_out", &lq_form_tick)
#define LINES_OF(form) LQ_ARRAY_OF(form, LQ_JSON_BLOCK)
#define PARTS_OF(form) LINES_OF(LQ_SHARED_OF(form))
/* The notes of a struct that uses "name" for something else. */
#define OTHER_NOTES(Type)                                                                          \
    MAY(Type, notes.schema, "$schema", &lq_form_text),                                             \
        LQ_FIELD(Type, notes.extras, "extras", &lq_form_json, LQ_FIELD_OBJECT)

// clang-format off
static const LqForm base_value_form = LQ_RECORD_FORM(LqBaseValue, LQ_JSON_INLINE, NULL,
    NEEDS(LqBaseValue, channel, "channel", &lq_form_text),
    NEEDS(LqBaseValue, value, "value", &lq_form_value));

static const LqForm binding_form = LQ_RECORD_FORM(LqBinding, LQ_JSON_INLINE, NULL,
    ID(LqBinding),
    NEEDS(LqBinding, kind, "kind", &kind_form),
    MAY(LqBinding, object, "object", &lq_form_text),
    LQ_FIELD(LqBinding, node_path, "node", &lq_form_texts, LQ_FIELD_IF_ARRAY),
    LQ_FIELD(LqBinding, node_index, "node", LQ_OPTIONAL_OF(&lq_form_index), LQ_FIELD_UNLESS_ARRAY),
    MAY(LqBinding, sha256, "sha256", &lq_form_text),
    MAY(LqBinding, parent, "parent", &lq_form_text),
    MAY(LqBinding, lag, "lag", &lq_form_tick),
    MAY(LqBinding, base, "base", LQ_MAP_OF(&base_value_form, LQ_JSON_INLINE)));

const LqForm lq_form_key = LQ_RECORD_FORM(LqKey, LQ_JSON_INLINE, NULL,
    NEEDS(LqKey, tick, "tick", &lq_form_tick),
    MAY(LqKey, value, "value", &lq_form_value),
    MAY(LqKey, parameter, "parameter", &lq_form_text),
    MAY(LqKey, rail, "rail", &lq_form_text),
    MAY(LqKey, distance, "distance", LQ_OPTIONAL_OF(&lq_form_number)),
    MAY(LqKey, interpolation, "interpolation", &lq_form_interpolation),
    MAY(LqKey, tangents, "tangents", &lq_form_tangents),
    MAY(LqKey, in, "in", &lq_form_value),
    MAY(LqKey, out, "out", &lq_form_value),
    LQ_NOTES_FIELDS(LqKey));

static const LqForm aim_form = LQ_RECORD_FORM(LqAim, LQ_JSON_BLOCK, NULL,
    NEEDS(LqAim, target, "target", &lq_form_text),
    MAY(LqAim, offset, "offset", &lq_form_vec3),
    MAY(LqAim, offset_units, "offset_units", &offset_units_form),
    MAY(LqAim, axes, "axes", &axes_form),
    MAY(LqAim, heading, "heading", &lq_form_number),
    MAY(LqAim, roll, "roll", &lq_form_number),
    MAY(LqAim, roll_keys, "roll_keys", LINES_OF(&lq_form_key)),
    LQ_NOTES_FIELDS(LqAim));

static const LqForm track_form = LQ_RECORD_FORM(LqTrack, LQ_JSON_BLOCK, NULL,
    ID(LqTrack),
    NEEDS(LqTrack, binding, "binding", &lq_form_text),
    NEEDS(LqTrack, channel, "channel", &lq_form_text),
    MAY(LqTrack, muted, "muted", &lq_form_flag),
    MAY(LqTrack, locked, "locked", &lq_form_flag),
    MAY(LqTrack, rails, "rails", &lq_form_texts),
    MAY(LqTrack, aim, "aim", LQ_OPTIONAL_OF(&aim_form)),
    MAY(LqTrack, keys, "keys", LINES_OF(&lq_form_key)));

static const LqForm cut_form = LQ_RECORD_FORM(LqCut, LQ_JSON_INLINE, NULL,
    ID(LqCut),
    MAY(LqCut, camera, "camera", &lq_form_text),
    MAY(LqCut, subsequence, "subsequence", &lq_form_text),
    SPAN(LqCut),
    MAY(LqCut, source_start, "source_start", LQ_OPTIONAL_OF(&lq_form_tick)),
    MAY(LqCut, speed, "speed", LQ_OPTIONAL_OF(&lq_form_ratio)),
    MAY(LqCut, runs_on, "runs_on", &lq_form_flag),
    MAY(LqCut, blend, "blend", &lq_form_tick),
    MAY(LqCut, blend_head, "blend_head", &lq_form_tick),
    MAY(LqCut, blend_tail, "blend_tail", &lq_form_tick),
    MAY(LqCut, curve, "curve", &easing_form),
    MAY(LqCut, from_camera, "from_camera", &lq_form_text),
    MAY(LqCut, from_subsequence, "from_subsequence", &lq_form_text),
    MAY(LqCut, transition, "transition", &transition_form),
    FADES(LqCut));

static const LqForm clip_form = LQ_RECORD_FORM(LqClip, LQ_JSON_INLINE, &lq_default_clip,
    ID(LqClip),
    NEEDS(LqClip, binding, "binding", &lq_form_text),
    NEEDS(LqClip, animation, "animation", &lq_form_value),
    NEEDS(LqClip, start, "start", &lq_form_tick),
    NEEDS(LqClip, duration, "duration", &lq_form_tick),
    MAY(LqClip, source_start, "source_start", &lq_form_tick),
    MAY(LqClip, speed, "speed", &lq_form_ratio),
    MAY(LqClip, loop, "loop", &lq_form_flag),
    MAY(LqClip, reverse, "reverse", &lq_form_flag),
    MAY(LqClip, root_motion, "root_motion", &root_motion_form),
    MAY(LqClip, pace, "pace", &pace_form),
    MAY(LqClip, stride, "stride", &lq_form_number),
    MAY(LqClip, muted, "muted", &lq_form_flag));

static const LqForm sound_form = LQ_RECORD_FORM(LqSound, LQ_JSON_INLINE, &lq_default_sound,
    ID(LqSound),
    NEEDS(LqSound, path, "path", &lq_form_text),
    NEEDS(LqSound, start, "start", &lq_form_tick),
    NEEDS(LqSound, duration, "duration", &lq_form_tick),
    MAY(LqSound, source_start, "source_start", &lq_form_tick),
    MAY(LqSound, gain, "gain", &lq_form_number),
    FADES(LqSound),
    MAY(LqSound, muted, "muted", &lq_form_flag));

static const LqForm title_form = LQ_RECORD_FORM(LqTitle, LQ_JSON_INLINE, &lq_default_title,
    ID(LqTitle),
    MAY(LqTitle, text, "text", &lq_form_text),
    MAY(LqTitle, image, "image", &lq_form_text),
    SPAN(LqTitle),
    FADES(LqTitle),
    MAY(LqTitle, x, "x", &lq_form_number),
    MAY(LqTitle, y, "y", &lq_form_number),
    MAY(LqTitle, color, "color", &lq_form_vec3),
    MAY(LqTitle, scale, "scale", &lq_form_number),
    MAY(LqTitle, size, "size", &lq_form_number),
    MAY(LqTitle, font, "font", &lq_form_text),
    MAY(LqTitle, bold, "bold", &lq_form_flag),
    MAY(LqTitle, italic, "italic", &lq_form_flag),
    MAY(LqTitle, shadow, "shadow", &lq_form_flag),
    MAY(LqTitle, align, "align", &align_form));

static const LqForm path_form = LQ_RECORD_FORM(LqPath, LQ_JSON_BLOCK, NULL,
    ID(LqPath),
    MAY(LqPath, type, "type", &path_type_form),
    MAY(LqPath, closed, "closed", &lq_form_flag),
    NEEDS(LqPath, points, "points", LINES_OF(&lq_form_vec3)));

static const LqForm rail_form = LQ_RECORD_FORM(LqRail, LQ_JSON_BLOCK, NULL,
    ID(LqRail),
    NEEDS(LqRail, path, "path", &lq_form_text),
    SPAN(LqRail),
    MAY(LqRail, distance, "distance", &lq_form_numbers),
    MAY(LqRail, distance_keys, "distance_keys", LINES_OF(&lq_form_key)),
    MAY(LqRail, up, "up", &up_form),
    MAY(LqRail, heading, "heading", &lq_form_number),
    MAY(LqRail, roll, "roll", &lq_form_number),
    MAY(LqRail, roll_keys, "roll_keys", LINES_OF(&lq_form_key)));

static const LqForm override_form = LQ_RECORD_FORM(LqBindingOverride, LQ_JSON_INLINE, NULL,
    NEEDS(LqBindingOverride, child, "child", &lq_form_text),
    NEEDS(LqBindingOverride, parent, "parent", &lq_form_text));

static const LqForm parameter_form = LQ_RECORD_FORM(LqParameter, LQ_JSON_INLINE, NULL,
    NEEDS(LqParameter, name, "parameter", &lq_form_text),
    NEEDS(LqParameter, type, "type", &lq_form_type),
    NEEDS(LqParameter, fallback, "default", &lq_form_value),
    LQ_NOTES_FIELDS(LqParameter));

static const LqForm argument_form = LQ_RECORD_FORM(LqArgument, LQ_JSON_INLINE, NULL,
    NEEDS(LqArgument, name, "name", &lq_form_text),
    NEEDS(LqArgument, type, "type", &lq_form_type),
    NEEDS(LqArgument, value, "value", &lq_form_value),
    MAY(LqArgument, binding, "binding", &lq_form_text),
    MAY(LqArgument, track, "track", &lq_form_text),
    OTHER_NOTES(LqArgument));

static const LqForm subsequence_form = LQ_RECORD_FORM(LqSubsequence, LQ_JSON_BLOCK, &lq_default_subsequence,
    ID(LqSubsequence),
    NEEDS(LqSubsequence, path, "path", &lq_form_text),
    NEEDS(LqSubsequence, start, "start", &lq_form_tick),
    NEEDS(LqSubsequence, duration, "duration", &lq_form_tick),
    MAY(LqSubsequence, source_start, "source_start", LQ_OPTIONAL_OF(&lq_form_whole)),
    MAY(LqSubsequence, speed, "speed", &lq_form_ratio),
    MAY(LqSubsequence, loop, "loop", &lq_form_flag),
    MAY(LqSubsequence, inherit_bindings, "inherit_bindings", &lq_form_flag),
    MAY(LqSubsequence, binding_overrides, "binding_overrides", LQ_MAP_OF(&override_form, LQ_JSON_INLINE)),
    MAY(LqSubsequence, arguments, "parameters", LINES_OF(&argument_form)),
    LQ_FIELD(LqSubsequence, child, "child", LQ_SHARED_OF(&lq_form_sequence), LQ_FIELD_UNSTORED));

static const LqForm control_state_form = LQ_RECORD_FORM(LqControlState, LQ_JSON_INLINE, NULL,
    ID(LqControlState),
    SPAN(LqControlState),
    LQ_FIELD(LqControlState, player, "player", &lq_form_flag, LQ_FIELD_ALWAYS),
    LQ_FIELD(LqControlState, camera, "camera", &lq_form_flag, LQ_FIELD_ALWAYS),
    LQ_FIELD(LqControlState, movement, "movement", &lq_form_flag, LQ_FIELD_ALWAYS),
    LQ_FIELD(LqControlState, paused, "paused", &lq_form_flag, LQ_FIELD_ALWAYS));

static const LqForm gameplay_blend_form = LQ_RECORD_FORM(LqGameplayBlend, LQ_JSON_BLOCK, &gameplay_blend_defaults,
    ID(LqGameplayBlend),
    NEEDS(LqGameplayBlend, gameplay_camera, "gameplay_camera", &lq_form_text),
    NEEDS(LqGameplayBlend, cinematic_camera, "cinematic_camera", &lq_form_text),
    NEEDS(LqGameplayBlend, blend_in, "blend_in", &lq_form_range),
    NEEDS(LqGameplayBlend, blend_out, "blend_out", &lq_form_range),
    MAY(LqGameplayBlend, curve, "curve", &easing_form),
    MAY(LqGameplayBlend, restore_gameplay_camera, "restore_gameplay_camera", &lq_form_flag),
    MAY(LqGameplayBlend, maintain_control_state, "maintain_control_state", &lq_form_flag),
    MAY(LqGameplayBlend, control_states, "control_states", LINES_OF(&control_state_form)));

static const LqForm marker_form = LQ_RECORD_FORM(LqMarker, LQ_JSON_INLINE, NULL,
    ID(LqMarker),
    NEEDS(LqMarker, tick, "tick", &lq_form_tick),
    MAY(LqMarker, film_time, "film_time", &lq_form_flag),
    MAY(LqMarker, payload, "payload", &lq_form_json));

static const LqForm given_form = LQ_RECORD_FORM(LqRecordedArgument, LQ_JSON_INLINE, NULL,
    NEEDS(LqRecordedArgument, name, "name", &lq_form_text),
    NEEDS(LqRecordedArgument, text, "text", &lq_form_text));

static const LqForm product_form = LQ_RECORD_FORM(LqGeneratedPart, LQ_JSON_INLINE, NULL,
    MAY(LqGeneratedPart, track, "track", &lq_form_text),
    MAY(LqGeneratedPart, path, "path", &lq_form_text),
    MAY(LqGeneratedPart, rail, "rail", &lq_form_text),
    NEEDS(LqGeneratedPart, digest, "digest", &lq_form_text),
    MAY(LqGeneratedPart, original, "original", &lq_form_text));

static const LqForm provenance_form = LQ_RECORD_FORM(LqProvenance, LQ_JSON_BLOCK, NULL,
    ID(LqProvenance),
    NEEDS(LqProvenance, generator, "generator", &lq_form_text),
    NEEDS(LqProvenance, version, "generator_version", &lq_form_index),
    NEEDS(LqProvenance, binding, "binding", &lq_form_text),
    SPAN(LqProvenance),
    MAY(LqProvenance, source, "source", &lq_form_text),
    MAY(LqProvenance, parameters, "parameters", LQ_MAP_OF(&given_form, LQ_JSON_BLOCK)),
    MAY(LqProvenance, products, "products", LINES_OF(&product_form)));

static const LqForm output_form = LQ_RECORD_FORM(LqOutput, LQ_JSON_BLOCK, &lq_default_output,
    ID(LqOutput),
    MAY(LqOutput, video, "video", &lq_form_output_video),
    LQ_FIELD(LqOutput, settings, "settings", &lq_form_render_settings, LQ_FIELD_ALWAYS));

static const LqForm world_form = LQ_RECORD_FORM(LqWorldReference, LQ_JSON_INLINE, NULL,
    NEEDS(LqWorldReference, path, "path", &lq_form_text),
    MAY(LqWorldReference, id, "id", &lq_form_text),
    LQ_NOTES_FIELDS(LqWorldReference));

static const LqForm units_form = LQ_RECORD_FORM(LqUnits, LQ_JSON_INLINE, NULL,
    LQ_FIELD(LqUnits, length, "length", &length_form, LQ_FIELD_ALWAYS),
    LQ_FIELD(LqUnits, angle, "angle", &angle_form, LQ_FIELD_ALWAYS),
    LQ_NOTES_FIELDS(LqUnits));

const LqForm lq_form_sequence = LQ_RECORD_FORM(LqSequence, LQ_JSON_BLOCK, &sequence_defaults,
    ID(LqSequence),
    NEEDS(LqSequence, world, "world", &world_form),
    MAY(LqSequence, units, "units", &units_form),
    NEEDS(LqSequence, ticks_per_second, "ticks_per_second", &lq_form_tick),
    NEEDS(LqSequence, rate, "rate", &lq_form_rate),
    NEEDS(LqSequence, range, "range", &lq_form_range),
    MAY(LqSequence, exposure, "exposure", &lq_form_number),
    MAY(LqSequence, parameters, "parameters", LQ_MAP_OF(&parameter_form, LQ_JSON_BLOCK)),
    MAY(LqSequence, bindings, "bindings", PARTS_OF(&binding_form)),
    MAY(LqSequence, tracks, "tracks", PARTS_OF(&track_form)),
    MAY(LqSequence, clips, "clips", PARTS_OF(&clip_form)),
    MAY(LqSequence, cuts, "cuts", PARTS_OF(&cut_form)),
    MAY(LqSequence, paths, "paths", PARTS_OF(&path_form)),
    MAY(LqSequence, rails, "rails", PARTS_OF(&rail_form)),
    MAY(LqSequence, instances, "subsequences", PARTS_OF(&subsequence_form)),
    MAY(LqSequence, gameplay_blends, "gameplay_blends", PARTS_OF(&gameplay_blend_form)),
    MAY(LqSequence, sounds, "sounds", PARTS_OF(&sound_form)),
    MAY(LqSequence, titles, "titles", PARTS_OF(&title_form)),
    MAY(LqSequence, markers, "markers", PARTS_OF(&marker_form)),
    MAY(LqSequence, provenance, "provenance", PARTS_OF(&provenance_form)),
    MAY(LqSequence, outputs, "outputs", PARTS_OF(&output_form)),
    LQ_FIELD(LqSequence, file, "file", &lq_form_text, LQ_FIELD_UNSTORED));
// clang-format on
