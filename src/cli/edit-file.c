#include "edit-file.h"

#include "edit/draft.h"
#include "edit/spans.h"
#include "edit/timebase.h"
#include "eval/labels.h"
#include "model/sequence-file.h"
#include "options/parse.h"

#include <fcntl.h>
#include <sys/file.h>

/* Saving replaces the file, so a lock that we waited for may be on the old one. Then try again. */
LqFd lq_cli_lock_for_editing(const char *path) {
    for (;;) {
        g_auto(LqFd) fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
        if (fd < 0 || flock(fd, LOCK_EX) != 0 || lq_fd_is_at(fd, path))
            return g_steal_fd(&fd);
    }
}

int lq_cli_edit(const char *file, const char *out, LqCliEditFunc edit, gpointer data) {
    g_autoptr(LqProblems) loading = lq_problems_new(), problems = lq_problems_new();
    const char *target = lq_cli_get_path(out ? out : file);
    G_GNUC_UNUSED g_auto(LqFd) lock = lq_cli_lock_for_editing(target);
    g_auto(LqProject) project = {0};
    g_autoptr(GError) error = NULL;
    if (out && g_file_test(out, G_FILE_TEST_EXISTS)) {
        lq_fail(&error, LQ_ERROR_INVALID, _("%s exists"), out);
        return lq_cli_report_error(error);
    }
    if (!lq_cli_load_project(&project, file, NULL, NULL, loading))
        return lq_cli_report_problems(loading);
    g_autoptr(LqSequence) result = edit(&project, data, problems);
    g_autoptr(LqPlan) plan =
        result ? lq_plan_prepare(project.scene->world, result, &lq_default_limits, problems) : NULL;
    int status = lq_cli_report_problems(problems);
    if (!plan || status != LQ_EXIT_OK)
        return status;
    return lq_sequence_save(result, target, &error) ? LQ_EXIT_OK : lq_cli_report_error(error);
}

gboolean lq_cli_read_time(const LqSequence *sequence, const char *text, LqTime *out,
                          LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    LqClock clock = lq_sequence_get_clock(sequence);
    if (!lq_clock_parse_time(&clock, text ? text : "0", FALSE, out, &error))
        lq_problems_add_error(problems, error);
    return !error;
}

gboolean lq_cli_read_duration(const LqSequence *sequence, const char *text, LqTime *out,
                              LqProblems *problems) {
    LqSequence from_zero = *sequence;
    from_zero.range.start = 0;
    return lq_cli_read_time(&from_zero, text, out, problems);
}

gboolean lq_cli_set_duration(LqSequence **revision, LqItem item, const char *member,
                             const char *text, LqProblems *problems) {
    LqTime length;
    return !text ||
           lq_edit_advance(revision,
                           lq_cli_read_duration(*revision, text, &length, problems)
                               ? lq_edit_set_duration(*revision, item, member, length, problems)
                               : NULL);
}

LqItem lq_cli_get_newest(const LqSequence *sequence, LqPartKind kind) {
    LqParts parts = lq_sequence_get_parts(sequence, kind);
    return (LqItem){kind, g_intern_string(lq_part_get_id(parts.items[parts.count - 1]))};
}

const char *lq_cli_find_part(const LqProject *project, LqPartKind kind, const char *text,
                             LqProblems *problems) {
    return lq_part_resolve(project->plan, project->sequence, kind, text, problems);
}

LqRatio lq_cli_get_speed(const char *text) {
    LqRatio speed;
    if (!lq_speed_parse(text, &speed))
        lq_cli_usage_error(
            _("--speed takes a ratio above zero, such as 2, 0.8, 1/3 or 80%%, not \"%s\""), text);
    return speed;
}
