#include "track-list.h"

#include "edit/attach.h"
#include "edit/curve-fit.h"
#include "eval/labels.h"
#include "eval/messages.h"

/* Frames between keys that a fit is checked at, in one track. */
#define MAX_FRAMES_BETWEEN 1000000

static gboolean is_linear(const LqKey *key) {
    return key->interpolation == LQ_INTERPOLATION_DEFAULT ||
           key->interpolation == LQ_INTERPOLATION_LINEAR;
}

static gboolean can_simplify(LqKeys keys, LqTick period) {
    LQ_EACH (key, keys)
        if (lq_shape_count_parts(key->value.shape) == 0 ||
            !(is_linear(key) || key->interpolation == LQ_INTERPOLATION_STEP))
            return FALSE;
    LqTick length = keys.items[keys.count - 1].tick - keys.items[0].tick;
    return length <= LQ_MAX_EXACT_TICK && length / period <= MAX_FRAMES_BETWEEN + keys.count;
}

/* The keys, and the frames between them, since those are what will be seen. */
static GArray *list_samples(const LqKey *first, const LqKey *last, const LqFitOptions *fit) {
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(LqFitSample));
    for (const LqKey *key = first; key <= last; key++) {
        g_array_append_vals(samples, &(LqFitSample){key->tick, key->value}, 1);
        LqTick tick = key->tick + fit->period - (key->tick - fit->origin) % fit->period;
        for (; key < last && tick < key[1].tick; tick += fit->period) {
            LqFitSample between = {tick,
                                   lq_fit_sample_span(key, key + 1, tick, fit->ticks_per_second)};
            g_array_append_val(samples, between);
        }
    }
    return samples;
}

static void add_fitted(GArray *out, const LqKey *first, const LqKey *last,
                       const LqFitOptions *options) {
    g_autoptr(GArray) samples = list_samples(first, last, options);
    g_auto(LqFit) fit =
        lq_fit_samples((LqFitSamples){(const LqFitSample *)samples->data, samples->len}, options);
    LqKeys given = {first, (guint)(last - first + 1)};
    LqKeys fewer = fit.keys.count < given.count ? fit.keys : given;
    g_array_append_vals(out, fewer.items, fewer.count);
    g_array_index(out, LqKey, out->len - 1).interpolation = last->interpolation;
}

/* A step stays a step: what lies between two is fitted by itself. NULL where nothing is to do. */
static GArray *simplify(const LqSequence *sequence, const char *channel, LqKeys keys,
                        const LqImportOptions *options) {
    LqClock clock = lq_sequence_get_clock(sequence);
    LqRatio period;
    LqChannel known = lq_channel_find(channel);
    if (options->simplify_metres == 0 || known == LQ_CHANNEL_COUNT ||
        !lq_clock_get_period(&clock, &period) || !can_simplify(keys, period.num))
        return NULL;
    gboolean is_length = lq_channels[known].unit == LQ_UNIT_METRE;
    LqFitOptions fit = {clock.ticks_per_second,
                        is_length ? options->simplify_metres : options->simplify_radians,
                        .may_be_linear = TRUE, .origin = clock.origin, .period = period.num};
    GArray *fewer = g_array_new(FALSE, FALSE, sizeof(LqKey));
    const LqKey *first = keys.items;
    LQ_EACH (key, keys)
        if (!is_linear(key) || key == &keys.items[keys.count - 1]) {
            add_fitted(fewer, first, key, &fit);
            first = key + 1;
        }
    return fewer;
}

static void report_conflict(const LqSequence *sequence, const LqTrack *old, LqProblems *problems) {
    LqProperty property = lq_track_get_property(NULL, old);
    LqProblem *problem = lq_problems_add(problems, LQ_PROBLEM_CONFLICT, sequence->file, NULL,
                                         _("the track \"%s\" already animates %s of \"%s\""),
                                         lq_name_part(problems, LQ_PART_TRACK, old->id),
                                         lq_name_property(problems, &property),
                                         lq_name_part(problems, LQ_PART_BINDING, old->binding));
    lq_problem_set_repair(
        lq_problem_add_id(problem, old->id), "%s",
        old->locked ? _("Unlock it, or mute it.")
                    : lq_phrase_with_label(problems, _("Mute it, or import with --replace."),
                                           _("Mute or remove it")));
}

/* A channel's name has no line break. */
static char *make_key(const char *binding, const char *channel) {
    return g_strconcat(channel, "\n", binding, NULL);
}

static void add_playing(LqTrackList *tracks, const LqTrack *track) {
    if (!track->muted && !lq_track_list_find(tracks, track->binding, track->channel))
        g_hash_table_insert(tracks->playing, make_key(track->binding, track->channel),
                            g_strdup(track->id));
}

void lq_track_list_init(LqTrackList *tracks, const LqSequence *sequence) {
    *tracks = (LqTrackList){lq_sequence_ref(sequence), lq_part_list_new(sequence, LQ_PART_TRACK),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    LQ_EACH (track, sequence->tracks)
        add_playing(tracks, *track);
}

void lq_track_list_clear(LqTrackList *tracks) {
    g_clear_pointer(&tracks->sequence, lq_sequence_unref);
    g_clear_pointer(&tracks->parts, lq_part_list_free);
    g_clear_pointer(&tracks->playing, g_hash_table_unref);
}

const LqTrack *lq_track_list_find(const LqTrackList *tracks, const char *binding,
                                  const char *channel) {
    g_autofree char *key = make_key(binding, channel);
    const char *id = g_hash_table_lookup(tracks->playing, key);
    return id ? lq_part_list_find(tracks->parts, id) : NULL;
}

static gboolean may_replace(const LqSequence *sequence, const LqTrack *old,
                            const LqImportOptions *options, LqProblems *problems) {
    if (!old || (options->replace && !old->locked))
        return TRUE;
    report_conflict(sequence, old, problems);
    return FALSE;
}

gboolean lq_track_list_import(LqTrackList *tracks, const char *binding, const char *channel,
                              LqKeys keys, const LqImportOptions *options, LqProblems *problems) {
    const LqTrack *old = lq_track_list_find(tracks, binding, channel);
    if (!may_replace(tracks->sequence, old, options, problems) ||
        (lq_channel_find(channel) <= LQ_CHANNEL_ROTATION &&
         !lq_edit_require_detached(tracks->sequence, binding, problems)))
        return FALSE;
    g_autoptr(GArray) fewer = simplify(tracks->sequence, channel, keys, options);
    if (fewer)
        keys = (LqKeys){(const LqKey *)fewer->data, fewer->len};
    g_autofree char *wanted = g_strdup_printf("%s.%s", binding, channel);
    g_autofree char *id = old ? g_strdup(old->id) : lq_part_list_make_id(tracks->parts, wanted);
    add_playing(tracks,
                lq_part_list_put(tracks->parts, &(LqTrack){id, binding, channel, .keys = keys}));
    return TRUE;
}

LqSequence *lq_import_track(const LqSequence *sequence, const char *binding, const char *channel,
                            LqKeys keys, const LqImportOptions *options, LqProblems *problems) {
    g_auto(LqTrackList) tracks = {0};
    lq_track_list_init(&tracks, sequence);
    if (keys.count > 0)
        return lq_track_list_import(&tracks, binding, channel, keys, options, problems)
                   ? lq_part_list_apply(tracks.parts, sequence)
                   : NULL;
    const LqTrack *old = lq_track_list_find(&tracks, binding, channel);
    if (!may_replace(sequence, old, options, problems))
        return NULL;
    return old ? lq_sequence_without(sequence, LQ_PART_TRACK, old->id) : lq_sequence_ref(sequence);
}
