#include "outputs.h"

#include "edit/draft.h"
#include "eval/labels.h"

#include <glib/gi18n.h>

const LqOutputShape lq_output_shapes[] = {
    {"wide", N_("Wide, 16:9"), 16, 9},
    {"tall", N_("Tall, 9:16"), 9, 16},
    {"square", N_("Square, 1:1"), 1, 1},
    {"scope", N_("Cinema, 2.39:1"), 239, 100},
    {0},
};

LqOutput lq_outputs_get_current(LqDocument *document) {
    const LqOutput *shown = lq_posing_get_output(document->posing);
    if (shown)
        return *shown;
    g_autofree char *ffmpeg =
        lq_document_get_accepted(document)->file ? NULL : g_find_program_in_path("ffmpeg");
    LqOutput first = lq_default_output;
    first.id = "main";
    first.video = ffmpeg ? LQ_OUTPUT_MP4 : LQ_OUTPUT_IMAGES;
    return first;
}

static char *format(const LqOutput *output) {
    LqJsonWriter writer = {.out = g_string_new(NULL)};
    lq_record_write(lq_part_get_form(LQ_PART_OUTPUT), output, &writer, NULL);
    return g_string_free(writer.out, FALSE);
}

static gboolean commit(LqDocument *document, const char *name, LqSequence *revision) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    return lq_document_commit(document, name, revision, problems);
}

void lq_outputs_store(LqDocument *document, const LqOutput *draft) {
    const LqSequence *sequence = lq_document_get_accepted(document);
    const LqOutput *stored = lq_sequence_find(sequence, LQ_PART_OUTPUT, draft->id);
    LqOutput plain = lq_default_output;
    plain.id = draft->id;
    g_autofree char *before = format(stored ? stored : &plain), *after = format(draft);
    if (!g_str_equal(before, after))
        commit(document, _("Change Output"), lq_sequence_with(sequence, LQ_PART_OUTPUT, draft));
}

/* The shorter side stays, and the longer is even, as video needs. */
static void reshape(LqRenderSettings *settings, const LqOutputShape *shape) {
    double side = (double)MIN(settings->width, settings->height) / MIN(shape->across, shape->down);
    settings->width = (guint)CLAMP(round(side * shape->across / 2) * 2, 2, LQ_MAX_IMAGE_SIZE);
    settings->height = (guint)CLAMP(round(side * shape->down / 2) * 2, 2, LQ_MAX_IMAGE_SIZE);
}

void lq_outputs_add(LqDocument *document, const char *shape) {
    const LqOutputShape *found = lq_output_shapes;
    while (found->id && !g_str_equal(found->id, shape))
        found++;
    g_return_if_fail(found->id);
    /* What the viewport showed so far stays the first, and so the default. */
    LqOutput draft = lq_outputs_get_current(document);
    LqSequence *revision =
        lq_sequence_with(lq_document_get_accepted(document), LQ_PART_OUTPUT, &draft);
    g_autofree char *id = lq_sequence_make_id(revision, LQ_PART_OUTPUT, found->id);
    draft.id = id;
    draft.notes = (LqNotes){0};
    reshape(&draft.settings, found);
    lq_edit_put(&revision, LQ_PART_OUTPUT, &draft);
    if (commit(document, _("Add Output"), revision))
        lq_posing_set_output(document->posing, id);
}

void lq_outputs_remove_current(LqDocument *document) {
    const LqOutput *shown = lq_posing_get_output(document->posing);
    if (shown)
        commit(document, _("Remove Output"),
               lq_sequence_without(lq_document_get_accepted(document), LQ_PART_OUTPUT, shown->id));
}

char *lq_output_describe(const LqOutput *output) {
    return g_strdup_printf("%s, %u × %u", lq_part_get_label(NULL, NULL, LQ_PART_OUTPUT, output),
                           output->settings.width, output->settings.height);
}
