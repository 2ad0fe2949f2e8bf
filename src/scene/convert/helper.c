#include "helper.h"

#include "base/installation.h"
#include "base/launcher.h"

#include <signal.h>

#define PROGRAM "luseq-importer"

char *lq_model_find_importer(void) {
    return lq_find_installed_file("../libexec/luseq/" PROGRAM, "../../src/importer/" PROGRAM);
}

static GSubprocess *start(const LqConversion *conversion, GError **error) {
    g_autofree char *program = lq_model_find_importer();
    g_autoptr(GSubprocessLauncher) launcher =
        lq_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, SIGKILL);
    if (program)
        return g_subprocess_launcher_spawn(launcher, error, program, conversion->path,
                                           conversion->options.are_optional ? "optional"
                                                                            : "required",
                                           conversion->options.folder, NULL);
    lq_fail(error, LQ_ERROR_UNSUPPORTED, _("%s needs the program %s, which is not installed"),
            conversion->path, PROGRAM);
    return NULL;
}

static GBytes *read_reply(LqConversion *conversion, GBytes *output, GError **error) {
    g_autoptr(GVariant) reply = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(LQ_IMPORTER_REPLY), output, FALSE));
    g_autoptr(GVariantIter) warnings = NULL;
    g_autoptr(GVariant) glb = NULL;
    const char *domain = NULL, *message = NULL;
    int code = 0;
    g_variant_get(reply, "((&si&s)a(us)@ay)", &domain, &code, &message, &warnings, &glb);
    if (*domain) {
        g_set_error_literal(error, g_quark_from_string(domain), code, message);
        return NULL;
    }
    for (guint32 kind = 0; g_variant_iter_next(warnings, "(u&s)", &kind, &message);)
        lq_conversion_warn(conversion, kind, "%s", message);
    return g_variant_get_data_as_bytes(glb);
}

GBytes *lq_conversion_run_importer(LqConversion *conversion, GError **error) {
    g_autoptr(GSubprocess) child = start(conversion, error);
    g_autoptr(GBytes) output = NULL;
    if (!child)
        return NULL;
    if (!lq_launcher_communicate(child, NULL, conversion->cancellable, &output, error)) {
        g_subprocess_force_exit(child);
        g_subprocess_wait(child, NULL, NULL);
        return NULL;
    }
    if (g_cancellable_set_error_if_cancelled(conversion->cancellable, error))
        return NULL;
    if (g_subprocess_get_successful(child))
        return read_reply(conversion, output, error);
    if (g_subprocess_get_if_signaled(child))
        lq_conversion_refuse(conversion, 0, error,
                             _("the file may be damaged: its reader stopped (%s)"),
                             g_strsignal(g_subprocess_get_term_sig(child)));
    else
        lq_fail(error, LQ_ERROR_FAILED, _("%s failed on %s"), PROGRAM, conversion->path);
    return NULL;
}
