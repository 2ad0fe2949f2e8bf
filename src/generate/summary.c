/* Describes what a generator changed, for the command's output and the editor's preview. */
#include "edit/draft.h"
#include "edit/timebase.h"
#include "eval/labels.h"
#include "generate.h"
#include "model/choice-labels.h"

typedef struct {
    const LqGenerated *generated;
    gboolean uses_labels;
    GString *text;
} Summary;

static LqInterpolation find_commonest_interpolation(const LqTrack *track, LqRange range) {
    guint counts[LQ_INTERPOLATION_EASE_IN_OUT + 1] = {0};
    LqInterpolation best = LQ_INTERPOLATION_LINEAR;
    LQ_EACH (key, track->keys) {
        LqInterpolation span = key->interpolation ? key->interpolation : LQ_INTERPOLATION_LINEAR;
        if (key->tick >= range.start && key->tick < range.end && ++counts[span] > counts[best])
            best = span;
    }
    return best;
}

static char *name_part(const Summary *summary, const LqSequence *sequence, LqPartKind kind,
                       const char *id) {
    return summary->uses_labels
               ? lq_part_get_full_label(summary->generated->plan, sequence, kind, id)
               : g_strdup(id);
}

static char *describe_track(const Summary *summary, const LqTrack *track) {
    const LqGenerated *generated = summary->generated;
    guint count = track->keys.count;
    if (track->aim) {
        g_autofree char *target =
            name_part(summary, generated->sequence, LQ_PART_BINDING, track->aim->target);
        return g_strdup_printf(_("aims at “%s”"), target);
    }
    if (track->rails.count > 0 && count <= 2)
        return g_strdup(_("follows a rail"));
    const char *span =
        lq_form_interpolation
            .choices[find_commonest_interpolation(track, generated->provenance->range)];
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u key, %s", "%u keys, %s", count), count,
                           summary->uses_labels ? lq_choice_get_label(span) : span);
}

static char *describe_contents(const Summary *summary, LqPartKind kind, const void *part) {
    if (kind == LQ_PART_TRACK)
        return describe_track(summary, part);
    if (kind == LQ_PART_RAIL)
        return g_strdup(((const LqRail *)part)->distance_keys.count > 0 ? _("keyed distance")
                                                                        : _("constant speed"));
    guint count = ((const LqPath *)part)->points.count;
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u point", "%u points", count), count);
}

static void add_written(const Summary *summary, LqPartKind kind, const char *id) {
    const LqGenerated *generated = summary->generated;
    if (!id)
        return;
    const void *part = lq_sequence_find(generated->sequence, kind, id);
    g_autofree char *name = name_part(summary, generated->sequence, kind, id);
    g_autofree char *contents = describe_contents(summary, kind, part);
    if (kind == LQ_PART_TRACK && ((const LqTrack *)part)->muted)
        g_string_append_printf(
            summary->text, _("Keeps what was there in the muted track “%s”: %s\n"), name, contents);
    else
        g_string_append_printf(summary->text,
                               lq_sequence_find(generated->before, kind, id)
                                   ? _("Replaces the %s “%s”: %s\n")
                                   : _("Adds the %s “%s”: %s\n"),
                               lq_part_get_noun(kind), name, contents);
}

static void add_removed(const Summary *summary, LqPartKind kind) {
    const LqGenerated *generated = summary->generated;
    LqParts parts = lq_sequence_get_parts(generated->before, kind);
    LQ_EACH (part, parts) {
        if (lq_sequence_find(generated->sequence, kind, lq_part_get_id(*part)))
            continue;
        g_autofree char *name = name_part(summary, generated->before, kind, lq_part_get_id(*part));
        gboolean is_muted = kind == LQ_PART_TRACK && ((const LqTrack *)*part)->muted;
        g_string_append_printf(summary->text, _("Removes the %s “%s”\n"),
                               is_muted ? _("muted track") : lq_part_get_noun(kind), name);
    }
}

/* In frames of the film, unless the move reaches past a jump. */
static void add_times(GString *text, const LqGenerated *generated) {
    LqClock clock = lq_sequence_get_clock(generated->sequence);
    LqRange range = generated->provenance->range;
    LqTime start = lq_time_from_tick(range.start), end = lq_time_from_tick(range.end);
    const LqTimeMap *map = lq_plan_get_time_map(generated->plan);
    const LqTimeSegment *first =
        lq_time_map_find_scene(map, lq_time_from_tick(range.start + 1), (LqTimeSpan){start, start});
    LqTime film_start = lq_time_segment_to_film(first, start);
    const LqTimeSegment *last = lq_time_map_find_scene(map, lq_time_from_tick(range.end - 1),
                                                       (LqTimeSpan){film_start, film_start});
    gboolean is_one_take = first->jumps == last->jumps;
    double from = lq_clock_time_to_frames(&clock, is_one_take ? film_start : start),
           to = lq_clock_time_to_frames(&clock,
                                        is_one_take ? lq_time_segment_to_film(last, end) : end);
    g_string_append_printf(text,
                           is_one_take
                               ? _("Frames %g to %g (%.4g s)\n")
                               : _("Frames %g to %g of the scene (%.4g s), across edited cuts\n"),
                           from, to, (to - from) * (double)clock.rate.den / (double)clock.rate.num);
    if (first->speed.num != first->speed.den)
        g_string_append_printf(text, _("The shot plays it at %g%% of its speed\n"),
                               100 * (double)first->speed.num / (double)first->speed.den);
}

static char *describe(const LqGenerated *generated, gboolean uses_labels) {
    GString *text = g_string_new(NULL);
    Summary summary = {generated, uses_labels, text};
    add_times(text, generated);
    LQ_EACH (product, generated->provenance->products) {
        add_written(&summary, LQ_PART_PATH, product->path);
        add_written(&summary, LQ_PART_RAIL, product->rail);
        add_written(&summary, LQ_PART_TRACK, product->track);
    }
    LQ_EACH (product, generated->provenance->products)
        add_written(&summary, LQ_PART_TRACK, product->original);
    add_removed(&summary, LQ_PART_TRACK);
    add_removed(&summary, LQ_PART_RAIL);
    add_removed(&summary, LQ_PART_PATH);
    if (!isnan(generated->position_error))
        g_string_append_printf(text, _("Largest error in position: %.3g mm\n"),
                               round(generated->position_error * 1e9) / 1e6);
    if (!isnan(generated->angle_error))
        g_string_append_printf(text, _("Largest error in angle: %.3g°\n"),
                               round(lq_degrees(generated->angle_error) * 1e6) / 1e6);
    for (guint i = 0; i < generated->notes->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)generated->notes->pdata[i]);
    return g_strchomp(g_string_free(text, FALSE));
}

char *lq_generated_describe(const LqGenerated *generated) {
    return describe(generated, FALSE);
}

char *lq_generated_describe_by_label(const LqGenerated *generated) {
    return describe(generated, TRUE);
}

char *lq_generated_get_edited_label(const LqGenerated *generated, guint index) {
    const char *id = generated->edited->pdata[index];
    LqPartKind kind = lq_sequence_find(generated->before, LQ_PART_TRACK, id)  ? LQ_PART_TRACK
                      : lq_sequence_find(generated->before, LQ_PART_RAIL, id) ? LQ_PART_RAIL
                                                                              : LQ_PART_PATH;
    return lq_part_get_full_label(generated->plan, generated->before, kind, id);
}
