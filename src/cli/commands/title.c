/* luseq title: puts text or an image over the picture. */
#include "cli.h"

#include "edit-file.h"
#include "edit/additions.h"
#include "edit/draft.h"
#include "edit/spans.h"
#include "edit/timebase.h"
#include "media.h"
#include "options/parse.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const char *text, *image, *font, *at, *length, *fade_in, *fade_out;
} TitleFlags;

static gboolean set_length(LqSequence **revision, LqItem item, const char *text,
                           LqProblems *problems) {
    LqTime end;
    if (!text)
        return TRUE;
    if (!lq_cli_read_duration(*revision, text, &end, problems))
        return FALSE;
    LqTick start = lq_part_get_span(item.kind, lq_item_find(*revision, item)).start;
    return lq_edit_advance(revision,
                           lq_time_add_ticks(end, start, &end)
                               ? lq_edit_move_edge(*revision, item, LQ_EDGE_END, end, problems)
                               : lq_edit_refuse_time(problems));
}

/* Of this title alone, so that another's missing font does not stand in the way. */
static gboolean check_files(const LqSequence *sequence, const LqWorld *world,
                            LqProblems *problems) {
    LqSequence draft = *sequence;
    draft.titles.items += draft.titles.count - 1;
    draft.titles.count = 1;
    g_autoptr(LqSequence) alone = lq_sequence_new(&draft);
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(world, alone, ignored);
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqMedia) media = lq_media_new(source);
    return lq_media_check_titles(media, plan, problems);
}

static LqSequence *add(const LqProject *project, gpointer data, LqProblems *problems) {
    const TitleFlags *flags = data;
    LqTime time;
    g_autoptr(LqSequence) sequence =
        lq_cli_read_time(project->sequence, flags->at, &time, problems)
            ? lq_edit_add_title(project->sequence, flags->text, flags->image, time, problems)
            : NULL;
    if (!sequence)
        return NULL;
    LqItem item = lq_cli_get_newest(sequence, LQ_PART_TITLE);
    LqTitle title = *(const LqTitle *)lq_item_find(sequence, item);
    title.font = flags->font;
    lq_edit_put(&sequence, LQ_PART_TITLE, &title);
    return set_length(&sequence, item, flags->length, problems) &&
                   lq_cli_set_duration(&sequence, item, "fade_in", flags->fade_in, problems) &&
                   lq_cli_set_duration(&sequence, item, "fade_out", flags->fade_out, problems) &&
                   check_files(sequence, project->scene->world, problems)
               ? g_steal_pointer(&sequence)
               : NULL;
}

static int run(char **argv) {
    TitleFlags flags = {0};
    const GOptionEntry entries[] = {
        LQ_TEXT_OPTION("text", &flags.text, N_("The text to show"), N_("TEXT")),
        LQ_PATH_OPTION("image", &flags.image, N_("A PNG to show instead"), N_("FILE")),
        LQ_TEXT_OPTION("font", &flags.font, N_("The name of a font family"), N_("NAME")),
        LQ_AT_OPTION(&flags.at),
        LQ_TEXT_OPTION("length", &flags.length, N_("How long it lasts (3s)"), N_("TIME")),
        LQ_FADE_OPTIONS(&flags.fade_in, &flags.fade_out),
        {0},
    };
    const char *file = *lq_cli_parse(argv, entries, 1);
    if (!flags.text == !flags.image)
        lq_cli_usage_error(_("give one of --text and --image"));
    flags.image = lq_cli_get_path(flags.image);
    return lq_cli_edit(file, NULL, add, &flags);
}

const LqCommand lq_command_title = {
    "title",
    N_("SEQ --text TEXT"),
    N_("Put text or an image over the picture"),
    N_("luseq title tour.luseq.json --text Sponza --fade-out 1s\n"
       "luseq title tour.luseq.json --image credits.png --at 8s --length 4s"),
    run,
};
