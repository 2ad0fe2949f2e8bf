/* luseq-importer MODEL required|optional [TEXTURE_FOLDER]: see convert/helper.h. */
#include "base/installation.h"
#include "convert/helper.h"
#include "importer.h"

#include <stdio.h>

static GVariant *make_reply(GBytes *glb, const LqProblems *warnings, const GError *error) {
    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE("a(us)"));
    for (guint i = 0; i < lq_problems_count(warnings); i++)
        g_variant_builder_add(&list, "(us)", lq_problems_get(warnings, i)->kind,
                              lq_problems_get(warnings, i)->message);
    g_autofree char *message = g_utf8_make_valid(error ? error->message : "", -1);
    return g_variant_new("((sis)a(us)@ay)", error ? g_quark_to_string(error->domain) : "",
                         error ? error->code : 0, message, &list,
                         glb ? g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, glb, TRUE)
                             : g_variant_new_bytestring(""));
}

int main(int argc, char **argv) {
    if (argc < 3 || argc > 4 || !g_path_is_absolute(argv[1]) || !strchr(argv[1], '.')) {
        g_printerr("luseq-importer is started by luseq and luseq-editor\n");
        return LQ_ERROR_INVALID;
    }
    lq_init_locale();
    setlocale(LC_NUMERIC, "C");
    g_autoptr(LqProblems) warnings = lq_problems_new();
    g_autoptr(GError) error = NULL;
    g_auto(LqConversion) conversion = lq_conversion_begin(
        argv[1], (LqTextureOptions){argv[3], g_str_equal(argv[2], "optional")}, NULL, warnings);
    g_autoptr(GBytes) glb = lq_conversion_run(
        &conversion, lq_path_ends_in(argv[1], ".fbx") ? lq_fbx_read : lq_collada_read, &error);
    g_autoptr(GVariant) reply = g_variant_ref_sink(make_reply(glb, warnings, error));
    gsize size = g_variant_get_size(reply);
    return fwrite(g_variant_get_data(reply), 1, size, stdout) != size || fflush(stdout) != 0;
}
