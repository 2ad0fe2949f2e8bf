/* Actions on shots, and on the speed of the whole film. */
#include "timeline-private.h"

#include "edit/commands.h"
#include "edit/draft.h"
#include "edit/references.h"
#include "edit/shots.h"
#include "edit/timebase.h"

#include <glib/gi18n.h>

#define TRANSITION_SECONDS 0.75

const LqCut *lq_timeline_get_shot(LqTimeline *self) {
    const LqSequence *sequence = lq_timeline_get_sequence(self);
    LqItem subject = lq_timeline_get_subject(self);
    return subject.kind == LQ_PART_CUT
               ? lq_item_find(sequence, subject)
               : lq_sequence_find_cut_at(sequence, lq_timeline_get_time(self));
}

static gboolean has_shot(LqTimeline *self) {
    return lq_timeline_get_shot(self) != NULL;
}

static void select_shot_at(LqTimeline *self, LqTime time) {
    const LqCut *cut = lq_sequence_find_cut_at(lq_timeline_get_sequence(self), time);
    if (cut)
        lq_timeline_select_item(self, (LqItem){LQ_PART_CUT, cut->id});
}

/* `view` is a camera's id, or "/" and a sub-sequence's. */
static LqSequence *cut_here(const LqSequence *sequence, LqTimeline *self, const char *view,
                            LqProblems *problems) {
    g_autoptr(LqSequence) base = lq_sequence_ref(sequence);
    const LqShot *shot = lq_frame_get_shot(lq_transport_get_frame(self->transport));
    LqTime now = lq_timeline_get_time(self);
    /* Before the first cut is added, the current camera gets one for the time before it. */
    if (!lq_sequence_selects_camera(base) && shot && shot->camera)
        lq_edit_advance(&base, lq_edit_add_cut(base, shot->camera->id, NULL, now, problems));
    return lq_edit_add_cut(base, *view == '/' ? NULL : view, *view == '/' ? view + 1 : NULL, now,
                           problems);
}

static void cut_to(LqTimeline *self, GVariant *parameter) {
    if (LQ_COMMIT(self, _("Add Cut"), cut_here, self, g_variant_get_string(parameter, NULL)))
        select_shot_at(self, lq_timeline_get_time(self));
}

static LqSequence *with_cuts(const LqSequence *sequence, LqTimeline *self, LqProblems *problems) {
    return lq_edit_ensure_cuts(sequence, lq_document_get_scene(self->document)->world, problems);
}

static LqSequence *split_here(const LqSequence *sequence, LqTimeline *self, LqProblems *problems) {
    g_autoptr(LqSequence) base = with_cuts(sequence, self, problems);
    const LqCut *cut = base ? lq_sequence_find_cut_at(base, lq_timeline_get_time(self)) : NULL;
    if (cut)
        return lq_edit_split_shot(base, cut->id, lq_timeline_get_time(self), problems);
    return base ? lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL,
                                 _("There is no shot at the playhead"))
                : NULL;
}

static void split_shot(LqTimeline *self, GVariant *parameter) {
    if (LQ_COMMIT(self, _("Split Shot"), split_here, self))
        select_shot_at(self, lq_timeline_get_time(self));
}

static void duplicate_shot(LqTimeline *self, GVariant *parameter) {
    const char *id = g_intern_string(lq_timeline_get_shot(self)->id);
    if (!LQ_COMMIT(self, _("Duplicate Shot"), lq_edit_duplicate_shot, id))
        return;
    const LqCut *original = lq_sequence_find(lq_timeline_get_sequence(self), LQ_PART_CUT, id);
    select_shot_at(self, lq_time_from_tick(original->range.end));
}

static void remove_shot(LqTimeline *self, GVariant *parameter) {
    lq_timeline_remove_item(self, (LqItem){LQ_PART_CUT, lq_timeline_get_shot(self)->id});
}

static const LqCut *find_neighbour(LqTimeline *self, gboolean is_later) {
    const LqCut *cut = lq_timeline_get_shot(self);
    if (!cut || (!is_later && cut->range.start == 0))
        return NULL;
    return lq_sequence_find_cut_at(
        lq_timeline_get_sequence(self),
        lq_time_from_tick(is_later ? cut->range.end : cut->range.start - 1));
}

static gboolean has_shot_before(LqTimeline *self) {
    return find_neighbour(self, FALSE) != NULL;
}

static void remove_cut(LqTimeline *self, GVariant *parameter) {
    LQ_COMMIT(self, _("Remove Cut"), lq_edit_remove, LQ_PART_CUT,
              g_intern_string(lq_timeline_get_shot(self)->id));
}

static void move_shot(LqTimeline *self, GVariant *parameter) {
    gboolean is_later = g_variant_get_int32(parameter) > 0;
    const LqCut *other = find_neighbour(self, is_later);
    if (other)
        LQ_COMMIT(self, _("Move Shot"), lq_edit_move_shot, lq_timeline_get_shot(self)->id,
                  other->id, is_later);
}

LqSequence *lq_timeline_speed_up_film(const LqSequence *sequence, LqTimeline *self, LqRatio factor,
                                      LqProblems *problems) {
    g_autoptr(LqSequence) base = with_cuts(sequence, self, problems);
    return base ? lq_edit_speed_up_film(base, factor, problems) : NULL;
}

/* These two take a percentage: of the speed that the film has now, and of the scene's own. */
static void speed_up_film(LqTimeline *self, GVariant *parameter) {
    LQ_COMMIT(self, _("Change the Film’s Speed"), lq_timeline_speed_up_film, self,
              lq_ratio_new(g_variant_get_uint32(parameter), 100));
}

static void set_shot_speed(LqTimeline *self, GVariant *parameter) {
    const LqCut *cut = lq_timeline_get_shot(self);
    LqRatio factor = lq_ratio_new(g_variant_get_uint32(parameter), 100);
    if (cut->speed && cut->speed->num > 0)
        lq_ratio_multiply(factor, lq_ratio_invert(*cut->speed), &factor);
    LQ_COMMIT(self, _("Change Speed"), lq_edit_speed_up_shot, cut->id, factor);
}

/* Switches it on, at a length that suits the shot, or off. `member` is "blend" for a dissolve. */
static LqSequence *toggle_transition(const LqSequence *sequence, LqTimeline *self,
                                     const char *member, LqProblems *problems) {
    g_autoptr(LqSequence) base = with_cuts(sequence, self, problems);
    const LqCut *cut = lq_timeline_get_shot(self);
    if (base && !cut)
        cut = lq_sequence_find_cut_at(base, lq_timeline_get_time(self));
    if (!base || !cut)
        return base ? lq_edit_refuse(problems, LQ_PROBLEM_NO_VIEW, NULL, NULL,
                                     _("There is no shot at the playhead"))
                    : NULL;
    gboolean is_dissolve = g_str_equal(member, "blend");
    gboolean is_on =
        G_STRUCT_MEMBER(LqTick, cut, lq_part_find_member(LQ_PART_CUT, member)->offset) > 0 &&
        (!is_dissolve || cut->transition == LQ_TRANSITION_DISSOLVE);
    double seconds = (double)(cut->range.end - cut->range.start) / (double)base->ticks_per_second;
    LqTime length = lq_time_from_tick(
        is_on ? 0 : lq_sequence_round_seconds(base, fmin(TRANSITION_SECONDS, seconds / 2)));
    return is_dissolve ? lq_edit_dissolve(base, cut->id, length, problems)
                       : lq_edit_set_duration(base, (LqItem){LQ_PART_CUT, cut->id}, member, length,
                                              problems);
}

static void fade_in(LqTimeline *self, GVariant *parameter) {
    LQ_COMMIT(self, _("Fade In"), toggle_transition, self, "fade_in");
}

static void fade_out(LqTimeline *self, GVariant *parameter) {
    LQ_COMMIT(self, _("Fade Out"), toggle_transition, self, "fade_out");
}

static void dissolve(LqTimeline *self, GVariant *parameter) {
    LQ_COMMIT(self, _("Dissolve"), toggle_transition, self, "blend");
}

const LqTimelineAction lq_shot_actions[] = {
    {"fade-in", fade_in},
    {"fade-out", fade_out},
    {"dissolve", dissolve, NULL, has_shot_before},
    {"cut-to", cut_to, "s"},
    {"split-shot", split_shot},
    {"duplicate-shot", duplicate_shot, NULL, has_shot},
    {"remove-shot", remove_shot, NULL, has_shot},
    {"remove-cut", remove_cut, NULL, has_shot_before},
    {"move-shot", move_shot, "i", has_shot},
    {"shot-speed", set_shot_speed, "u", has_shot},
    {"film-speed", speed_up_film, "u"},
    {0},
};
