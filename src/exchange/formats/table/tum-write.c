/* Writes the trajectory format of the TUM RGB-D benchmark: one pose per line. */
#include "formats/formats.h"

/* evo splits at single spaces, and rejects blank lines. */
gboolean lq_tum_write(LqExporter *exporter) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "# %s\n", lq_formats[LQ_FORMAT_TUM].conventions);
    lq_text_put_applied_transform(text, &exporter->applied);
    g_string_append(text, "# timestamp tx ty tz qx qy qz qw\n");
    LQ_EACH_POSE (pose, exporter) {
        LqView view = lq_exporter_get_view(exporter, pose);
        LqVec3 t = view.translation;
        LqQuat q = lq_rotation_flip_opencv(view.rotation);
        g_string_append(text,
                        lq_number_format(lq_exporter_get_seconds(exporter, pose->frame)).text);
        lq_text_put_numbers(text, ' ', (double[]){t.x, t.y, t.z, q.x, q.y, q.z, q.w}, 7);
        g_string_append_c(text, '\n');
    }
    return lq_exporter_write_main(exporter, text);
}
