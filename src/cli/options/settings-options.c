#include "settings-options.h"

#include "cli.h"
#include "preflight/job.h"

void lq_settings_options_clear(LqSettingsOptions *options) {
    char *texts[] = {
        options->preset_name,     options->size,     options->profile,     options->samples,
        options->antialias,       options->shadows,  options->transparent, options->bits,
        options->exposure,        options->tone_map, options->seed,        options->pass_names,
        options->shutter,         options->bounces,  options->boxes,       options->clearance,
        options->clearance_policy};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_pointer(&options->preset, lq_preset_unref);
}

#define OPTION(name, member, help, value)                                                          \
    { name, 0, 0, G_OPTION_ARG_STRING, &options->member, help, value }

GOptionEntry *lq_settings_options_extend(LqSettingsOptions *options, const GOptionEntry *entries) {
    const GOptionEntry shared[] = {
        {"preset", 0, 0, G_OPTION_ARG_FILENAME, &options->preset_name,
         N_("Start from preview, hd, 4k, dataset, a saved preset or a file"), N_("NAME|FILE")},
        OPTION("size", size, N_("Pixels (1280x720)"), "WxH"),
        OPTION("profile", profile, N_("raster, converged or pathtraced (raster)"), N_("PROFILE")),
        OPTION("samples", samples, N_("Samples a pixel (64; raster takes 1)"), "N"),
        OPTION("shutter", shutter, N_("Blur motion over this part of a frame, 0 to 1 (0)"),
               N_("PART")),
        OPTION("bounces", bounces, N_("Bounces of a traced path (8)"), "N"),
        OPTION("antialias", antialias, N_("Smooth edges (on)"), "on|off"),
        OPTION("shadows", shadows, N_("Cast shadows (on)"), "on|off"),
        OPTION("transparent", transparent, N_("Clear background, in an RGBA image (off)"),
               "on|off"),
        OPTION("bits", bits, N_("Bits a channel (8)"), "8|16"),
        OPTION("exposure", exposure, N_("Added to the scene's exposure (0)"), N_("STOPS")),
        OPTION("tone-map", tone_map, N_("How bright light is brought into range (neutral)"),
               "neutral|none"),
        OPTION("seed", seed, N_("Where each frame's random seed comes from (0)"), "N"),
        OPTION("passes", pass_names, N_("Any of depth, normal, id and flow (none)"),
               N_("PASS,...")),
        OPTION("boxes", boxes, N_("List each frame's objects, with boxes and pixel counts (off)"),
               "on|off"),
        OPTION("clearance", clearance, N_("Sweep the view as a sphere of this radius (0.1)"),
               N_("METRES")),
        OPTION("clearance-policy", clearance_policy,
               N_("If the sphere meets the scene (ignore; with --clearance, report)"),
               "ignore|report|prevent"),
    };
    GArray *all = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (; entries->long_name; entries++)
        g_array_append_vals(all, entries, 1);
    g_array_append_vals(all, shared, G_N_ELEMENTS(shared));
    return (GOptionEntry *)(void *)g_array_free(all, FALSE);
}

static gboolean read_count(const char *flag, const char *text, guint *out, GError **error) {
    guint64 count = *out;
    if (!lq_cli_read_whole(flag, text, G_MAXUINT, &count, error))
        return FALSE;
    *out = (guint)count;
    return TRUE;
}

static gboolean read_switch(const char *flag, const char *text, gboolean *out, GError **error) {
    guint choice = *out ? 0 : 1;
    if (!lq_cli_read_choice(flag, text, (const char *[]){"on", "off", NULL}, &choice, error))
        return FALSE;
    *out = choice == 0;
    return TRUE;
}

static gboolean read_passes(LqSettingsOptions *options, LqRenderSettings *settings,
                            GError **error) {
    if (!options->pass_names)
        return TRUE;
    gboolean is_wanted[LQ_PASS_COUNT] = {0};
    gboolean is_none = g_str_equal(options->pass_names, "none");
    g_auto(GStrv) names = g_strsplit(is_none ? "" : options->pass_names, ",", -1);
    for (char **name = names; *name; name++) {
        guint pass = 0;
        if (!lq_cli_read_choice("--passes", g_strstrip(*name), lq_form_pass.choices, &pass, error))
            return FALSE;
        is_wanted[pass] = TRUE;
    }
    settings->passes.items = options->passes;
    settings->passes.count = 0;
    for (LqPass pass = 0; pass < LQ_PASS_COUNT; pass++)
        if (is_wanted[pass])
            options->passes[settings->passes.count++] = pass;
    return TRUE;
}

/* `--profile raster` over a sampled preset is a quick look at it, not a conflict. */
static gboolean read_sampling(const LqSettingsOptions *options, LqRenderSettings *settings,
                              GError **error) {
    if (!lq_cli_read_choice("--profile", options->profile, lq_form_profile.choices,
                            &settings->profile, error))
        return FALSE;
    if (options->profile && settings->profile == LQ_PROFILE_RASTER) {
        settings->samples = lq_default_render_settings.samples;
        settings->shutter = lq_default_render_settings.shutter;
    }
    if (!read_count("--samples", options->samples, &settings->samples, error))
        return FALSE;
    if (options->samples && settings->samples == 0)
        return lq_fail(error, LQ_ERROR_INVALID, _("--samples must be 1 or more"));
    if (options->shutter && !lq_ratio_parse(options->shutter, &settings->shutter))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("--shutter: \"%s\" is not a part of a frame such as 0.5 or 1/3"),
                       options->shutter);
    return read_count("--bounces", options->bounces, &settings->bounces, error);
}

static gboolean read_clearance(const LqSettingsOptions *options, LqRenderSettings *settings,
                               GError **error) {
    if (options->clearance && settings->clearance_policy == LQ_POLICY_IGNORE)
        settings->clearance_policy = LQ_POLICY_REPORT;
    return lq_cli_read_number("--clearance", options->clearance, &settings->clearance, error) &&
           lq_cli_read_choice("--clearance-policy", options->clearance_policy,
                              lq_form_clearance_policy.choices, &settings->clearance_policy, error);
}

static gboolean read_flags(LqSettingsOptions *options, LqRenderSettings *settings, GError **error) {
    return lq_cli_read_size(options->size, &settings->width, &settings->height, error) &&
           read_sampling(options, settings, error) &&
           read_switch("--antialias", options->antialias, &settings->antialias, error) &&
           read_switch("--shadows", options->shadows, &settings->shadows, error) &&
           read_switch("--transparent", options->transparent, &settings->transparent, error) &&
           read_count("--bits", options->bits, &settings->bits, error) &&
           lq_cli_read_number("--exposure", options->exposure, &settings->exposure, error) &&
           lq_cli_read_choice("--tone-map", options->tone_map, lq_form_tone_map.choices,
                              &settings->tone_map, error) &&
           lq_cli_read_whole("--seed", options->seed, G_MAXUINT64, &settings->seed, error) &&
           read_switch("--boxes", options->boxes, &settings->boxes, error) &&
           read_passes(options, settings, error) && read_clearance(options, settings, error);
}

gboolean lq_settings_options_resolve(LqSettingsOptions *options, LqRenderSettings *settings,
                                     LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    if (options->preset_name) {
        options->preset = lq_preset_load(options->preset_name, problems);
        if (!options->preset)
            return FALSE;
    }
    *settings = options->preset ? options->preset->settings : lq_default_render_settings;
    if (read_flags(options, settings, &error))
        return TRUE;
    lq_problems_add_error(problems, error);
    return FALSE;
}
