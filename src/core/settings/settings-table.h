/* Every render setting, a row each, in the order of run.json and of --help:
 *
 *     SETTING(member of LqRenderSettings, default, stored form, field flags, members of
 * LqSetting...)
 *
 * The flags, the presets, the manifest, the schemas, the checks and the editor's dialog all come
 * from these rows. render-settings.c defines the macros that they use.
 *
 * Give a new row the field flags 0, and the default that renders as before. Files then leave it out
 * until it is changed, so older presets and runs keep their bytes, digests and meaning. */
#pragma once

#include "settings/setting.h"

// clang-format off
#define LQ_SETTINGS_TABLE(SETTING, FIELD) \
    SETTING(width, 1280, &lq_form_index, LQ_FIELD_ALWAYS, \
        .flag = "size", .value_name = "WxH", .label = N_("Size"), \
        .hint = N_("Width and height of the images, in pixels"), \
        .is_size = TRUE, .min = 1, .max = LQ_MAX_IMAGE_SIZE) \
    FIELD(height, 720, &lq_form_index, LQ_FIELD_ALWAYS) \
    \
    SETTING(profile, LQ_PROFILE_RASTER, CHOICE("raster", "converged", "pathtraced"), LQ_FIELD_ALWAYS, \
        .flag = "profile", .value_name = N_("PROFILE"), .label = N_("Profile"), \
        .hint = N_("The rendering method: raster, converged or pathtraced"), \
        .choice_labels = TEXTS(N_("Raster: fast"), N_("Converged: soft shadows and blur"), \
                               N_("Path traced: all light, slow"))) \
    SETTING(samples, 0, &lq_form_index, 0, \
        .flag = "samples", .value_name = "N", .label = N_("Samples"), \
        .hint = N_("Samples per pixel, in the converged and pathtraced profiles"), \
        .automatic = G_STRINGIFY(DEFAULT_SAMPLES), .min = 1, .max = LQ_MAX_SAMPLES, \
        .needs = {"profile", SAMPLED_PROFILES, LQ_UNMET_REFUSE}) \
    SETTING(shutter, LQ_ZERO_RATIO, &lq_form_ratio, LQ_FIELD_ALWAYS, \
        .flag = "shutter", .value_name = N_("FRACTION"), .label = N_("Shutter"), \
        .hint = N_("Motion blur: the fraction of a frame that the shutter is open, 0.5 for 180°"), \
        .max = 1, .needs = {"profile", SAMPLED_PROFILES, LQ_UNMET_REFUSE}) \
    SETTING(bounces, 8, &lq_form_index, LQ_FIELD_ALWAYS, \
        .flag = "bounces", .value_name = "N", .label = N_("Bounces"), \
        .hint = N_("Most bounces of a light path, in the pathtraced profile"), \
        .max = LQ_MAX_BOUNCES, .needs = {"profile", BIT(LQ_PROFILE_PATHTRACED)}) \
    SETTING(antialias, TRUE, &lq_form_flag, LQ_FIELD_ALWAYS, \
        .flag = "antialias", .label = N_("Anti-aliasing"), .hint = N_("Smooth jagged edges")) \
    SETTING(shadows, TRUE, &lq_form_flag, LQ_FIELD_ALWAYS, \
        .flag = "shadows", .label = N_("Shadows"), .hint = N_("Let lights cast shadows")) \
    \
    SETTING(zoom, 1, &lq_form_number, 0, \
        .flag = "zoom", .value_name = N_("FACTOR"), .label = N_("Zoom"), .group = LQ_SETTING_GROUP_FRAMING, \
        .hint = N_("Magnify every camera's picture; below 1 shows more around it"), .min = 0.1, .max = 100) \
    SETTING(pan_x, 0, &lq_form_number, 0, \
        .flag = "pan-x", .value_name = N_("HEIGHTS"), .label = N_("Pan Right"), .group = LQ_SETTING_GROUP_FRAMING, \
        .hint = N_("Move the frame right, in heights of the camera's own picture"), .min = -10, .max = 10) \
    SETTING(pan_y, 0, &lq_form_number, 0, \
        .flag = "pan-y", .value_name = N_("HEIGHTS"), .label = N_("Pan Down"), .group = LQ_SETTING_GROUP_FRAMING, \
        .hint = N_("Move the frame down, in heights of the camera's own picture"), .min = -10, .max = 10) \
    \
    SETTING(transparent, FALSE, &lq_form_flag, LQ_FIELD_ALWAYS, \
        .flag = "transparent", .label = N_("Transparent Background"), .group = LQ_SETTING_GROUP_IMAGE, \
        .hint = N_("Write RGBA images with a transparent background")) \
    SETTING(bits, 8, &lq_form_index, LQ_FIELD_ALWAYS, \
        .flag = "bits", .label = N_("Bit Depth"), .group = LQ_SETTING_GROUP_IMAGE, \
        .hint = N_("Bits per channel of the PNG images"), \
        .numbers = TEXTS("8", "16"), .choice_labels = TEXTS(N_("8 bits"), N_("16 bits"))) \
    SETTING(exposure, 0, &lq_form_number, LQ_FIELD_ALWAYS, \
        .flag = "exposure", .value_name = N_("STOPS"), .label = N_("Exposure"), \
        .group = LQ_SETTING_GROUP_IMAGE, \
        .hint = N_("Stops added to the exposure of the World and the sequence"), .min = -64, .max = 64) \
    SETTING(tone_map, LQ_TONE_MAP_NEUTRAL, CHOICE("neutral", "none"), LQ_FIELD_ALWAYS, \
        .flag = "tone-map", .label = N_("Tone Map"), .group = LQ_SETTING_GROUP_IMAGE, \
        .hint = N_("Compress highlights with Khronos PBR Neutral, or clip them"), \
        .choice_labels = TEXTS(N_("Neutral"), N_("None"))) \
    SETTING(seed, 0, &lq_form_whole, LQ_FIELD_ALWAYS, \
        .flag = "seed", .value_name = "N", .label = N_("Seed"), .group = LQ_SETTING_GROUP_IMAGE, \
        .hint = N_("The random seed, from which each frame's own seed is derived")) \
    \
    SETTING(passes, {0}, LQ_ARRAY_OF(CHOICE("depth", "normal", "id", "flow"), LQ_JSON_INLINE), LQ_FIELD_ALWAYS, \
        .flag = "passes", .value_name = N_("PASS,..."), .label = N_("Passes"), \
        .group = LQ_SETTING_GROUP_GROUND_TRUTH, \
        .hint = N_("Ground-truth images to write: any of depth, normal, id and flow"), \
        .choice_labels = TEXTS(N_("Depth"), N_("Normals"), N_("Ids"), N_("Flow"))) \
    SETTING(boxes, FALSE, &lq_form_flag, LQ_FIELD_ALWAYS, \
        .flag = "boxes", .label = N_("Bounding Boxes"), .group = LQ_SETTING_GROUP_GROUND_TRUTH, \
        .hint = N_("Record each visible object's bounding box and pixel count")) \
    \
    SETTING(clearance_policy, LQ_POLICY_IGNORE, CHOICE("ignore", "report", "prevent"), LQ_FIELD_ALWAYS, \
        .flag = "clearance-policy", .label = N_("Near a Surface"), .group = LQ_SETTING_GROUP_CLEARANCE, \
        .hint = N_("What to do if the camera comes nearer to a surface than its clearance"), \
        .choice_labels = TEXTS(N_("Ignore it"), N_("Report it"), N_("Refuse the job"))) \
    SETTING(clearance, 0.1, &lq_form_number, LQ_FIELD_ALWAYS, \
        .flag = "clearance", .value_name = N_("METRES"), .label = N_("Clearance"), \
        .group = LQ_SETTING_GROUP_CLEARANCE, \
        .hint = N_("Report where the camera comes within this many metres of a surface"), \
        .is_positive = TRUE, \
        .needs = {"clearance-policy", BIT(LQ_POLICY_REPORT) | BIT(LQ_POLICY_PREVENT), LQ_UNMET_ENABLE})

#define LQ_ZERO_RATIO {0, 1}
// NOLINTNEXTLINE(bugprone-macro-parentheses): a default may be an initializer in braces.
#define LQ_SETTING_DEFAULT(member, value, ...) .member = value,
/* lq_default_render_settings as an initializer, for the defaults of a record that holds settings. */
#define LQ_DEFAULT_RENDER_SETTINGS {LQ_SETTINGS_TABLE(LQ_SETTING_DEFAULT, LQ_SETTING_DEFAULT)}
// clang-format on
