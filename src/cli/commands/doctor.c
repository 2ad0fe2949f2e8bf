/* luseq doctor: lists this machine's devices and optional programs. */
#include "cli.h"
#include "convert.h"
#include "device.h"

static const struct {
    const char *name, *purpose, *package;
    char *(*find)(void); /* for one that is not on the PATH */
} programs[] = {
    {"luseq-editor", N_("the editor"), "luseq-editor"},
    {"ffmpeg", N_("video"), "ffmpeg"},
    {"luseq-importer", N_("FBX and COLLADA models"), "luseq-importer", lq_model_find_importer},
    {"sbatch", N_("rendering on a Slurm farm"), "slurm-client"},
};

/* Says what that value of --device, which may be NULL, opens. */
static gboolean show_choice(const char *label, const char *wanted) {
    g_autoptr(GError) error = NULL;
    g_autoptr(LqDevice) device = lq_device_open(LQ_PROFILE_RASTER, wanted, &error);
    if (device)
        lq_cli_print("  %-14s %s, %s", label, device->name, device->driver);
    else
        lq_cli_print("  %-14s %.*s", label, (int)strcspn(error->message, "\n"), error->message);
    return device != NULL;
}

static gboolean show_devices(void) {
    lq_cli_print("%s", _("Devices"));
    gboolean can_draw = show_choice(_("default"), NULL);
    show_choice("gpu", "gpu");
    g_auto(GStrv) lines = lq_device_list(NULL);
    for (char **line = lines; line && *line; line++)
        lq_cli_print("  %s", *line);
    return can_draw;
}

static void show_programs(void) {
    lq_cli_print("%s", _("Optional programs"));
    for (guint i = 0; i < G_N_ELEMENTS(programs); i++) {
        const char *name = programs[i].name, *purpose = _(programs[i].purpose);
        g_autofree char *path =
            programs[i].find ? programs[i].find() : g_find_program_in_path(name);
        if (path)
            lq_cli_print(_("  %-14s %s, for %s"), name, path, purpose);
        else
            lq_cli_print(_("  %-14s missing: install the package %s for %s"), name,
                         programs[i].package, purpose);
    }
}

static int run(char **argv) {
    lq_cli_parse(argv, NULL, 0);
    lq_cli_print("luseq %s", LQ_VERSION);
    gboolean can_draw = show_devices();
    show_programs();
    return can_draw ? LQ_EXIT_OK : LQ_ERROR_UNSUPPORTED;
}

const LqCommand lq_command_doctor = {
    "doctor",           NULL, N_("Show the devices and optional programs, and what to install"),
    N_("luseq doctor"), run,
};
