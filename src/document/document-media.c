/* The files of a document's sounds and titles. */
#include "document-private.h"

LqMedia *lq_document_new_media(void) {
    g_autoptr(LqSource) source = lq_source_new_for_files();
    return lq_media_new(source);
}

LqMedia *lq_document_get_media(LqDocument *self) {
    return self->media;
}

void lq_document_reload_media(LqDocument *self) {
    lq_media_free(self->media);
    self->media = lq_document_new_media();
    lq_document_refresh(self);
}

static void decode_in_thread(GTask *task, gpointer document, gpointer audio,
                             GCancellable *cancellable) {
    lq_audio_decode(audio, NULL);
    g_task_return_boolean(task, TRUE);
}

/* The task holds the document only weakly, so that its thread never has the last reference. */
static void on_decoded(GObject *source, GAsyncResult *task, gpointer data) {
    g_autofree GWeakRef *reference = data;
    g_autoptr(LqDocument) self = g_weak_ref_get(reference);
    g_weak_ref_clear(reference);
    if (self && g_hash_table_remove(self->decoding, g_task_get_task_data(G_TASK(task))))
        lq_document_refresh(self);
}

static void decode(LqDocument *self, const LqSequence *sequence, const LqSound *sound) {
    LqAudio *audio = lq_media_get_audio(self->media, sequence, sound, NULL);
    if (!audio || lq_audio_is_decoded(audio) || !g_hash_table_add(self->decoding, audio))
        return;
    GWeakRef *reference = g_new(GWeakRef, 1);
    g_weak_ref_init(reference, self);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_decoded, reference);
    g_task_set_task_data(task, lq_audio_ref(audio), (GDestroyNotify)lq_audio_unref);
    g_task_run_in_thread(task, decode_in_thread);
}

/* A muted sound is not heard, but has a waveform. */
void lq_document_decode_sounds(LqDocument *self) {
    const LqSequence *sequence = lq_document_get_sequence(self);
    LqSoundCues cues = lq_plan_get_cues(lq_document_get_plan(self));
    LQ_EACH (sound, sequence->sounds)
        if ((*sound)->muted)
            decode(self, sequence, *sound);
    LQ_EACH (cue, cues)
        decode(self, cue->sequence, cue->sound);
}
