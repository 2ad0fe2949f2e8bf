/* From sounds to cues. Their files are read elsewhere, by whatever plays them. */
#include "eval/nested-time.h"
#include "eval/prepare/prepare.h"

#define MAX_GAIN 1000

static gboolean check_members(const LqSound *sound, LqLocation where) {
    if (!*sound->path)
        return lq_refuse(lq_locate_member(where, "path"), LQ_PROBLEM_BAD_VALUE, _("names no file"),
                         _("Give it a file, or remove it"));
    return (sound->gain >= 0 && sound->gain <= MAX_GAIN) ||
           lq_refuse(lq_locate_member(where, "gain"), LQ_PROBLEM_BAD_VALUE,
                     _("has a gain that is out of range"),
                     _("Give a factor from 0 to 1000, where 1 leaves it as it is"));
}

static void add_cues(const LqScope *scope, const LqSound *sound) {
    g_autoptr(GArray) spans = lq_find_occurrences(scope, LQ_PART_SOUND, sound, sizeof(LqSoundCue));
    if (!spans)
        return;
    LqSoundCue cue = {.id = lq_scope_qualify(scope, sound->id), sound, scope->sequence};
    LqLocalTime local;
    LQ_EACH_IN_ARRAY (const LqTimeSpan, span, spans) {
        cue.film = *span;
        if (lq_timeline_follow(scope->plan, scope->timeline, span->start, &local, &cue.speed) &&
            lq_time_subtract(local.time, lq_time_from_tick(sound->start), &cue.elapsed))
            g_array_append_val(scope->plan->cues, cue);
    }
}

void lq_prepare_sounds(LqScope *scope) {
    LQ_EACH_PART (LqSound, sound, scope, LQ_PART_SOUND) {
        LqLocation where = lq_locate(scope, LQ_PART_SOUND, sound->id);
        where.is_muted = sound->muted;
        if (check_members(sound, where) && !sound->muted && scope->sequence->ticks_per_second > 0)
            add_cues(scope, sound);
    }
}
