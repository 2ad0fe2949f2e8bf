/* Writes a CSV table with one row per frame. */
#include "formats/formats.h"

#define HEADER                                                                                     \
    "frame,seconds,camera,cut,x,y,z,qx,qy,qz,qw,projection,fov_y_degrees,ortho_height,near,far,"   \
    "width,height,fx,fy,cx,cy,image\n"

/* A spreadsheet would run a cell that begins like a formula, unless an apostrophe comes first. */
static void put_text(GString *row, const char *text) {
    g_autoptr(GString) cell = g_string_new(text);
    if (cell->len > 0 && strchr("=+-@\t\r\n ", *cell->str))
        g_string_prepend_c(cell, '\'');
    if (strpbrk(cell->str, ",;\"\t\r\n")) {
        g_string_replace(cell, "\"", "\"\"", 0);
        g_string_append_c(g_string_prepend_c(cell, '"'), '"');
    }
    g_string_append(g_string_append_c(row, ','), cell->str);
}

static void put_row(GString *text, const LqExporter *exporter, const LqExportPose *pose) {
    LqView view = lq_exporter_get_view(exporter, pose);
    LqVec3 t = view.translation;
    LqQuat q = view.rotation;
    const LqLens *lens = &view.lens;
    LqIntrinsics k = lq_exporter_get_intrinsics(exporter, pose);
    g_autofree char *image = pose->record ? lq_exporter_make_image_path(exporter, pose) : NULL;
    g_string_append_printf(text, "%" PRIu64, pose->frame);
    lq_text_put_numbers(text, ',', (double[]){lq_exporter_get_seconds(exporter, pose->frame)}, 1);
    put_text(text, pose->camera);
    put_text(text, pose->cut);
    lq_text_put_numbers(text, ',', (double[]){t.x, t.y, t.z, q.x, q.y, q.z, q.w}, 7);
    put_text(text, lq_projection_names[lens->projection]);
    lq_text_put_numbers(text, ',',
                        (double[]){lq_degrees(lens->fov_y), lens->ortho_height, lens->near,
                                   lens->far, exporter->width, exporter->height, k.focal, k.focal,
                                   k.center_x, k.center_y},
                        10);
    put_text(text, image);
    g_string_append_c(text, '\n');
}

gboolean lq_csv_write(LqExporter *exporter) {
    g_autoptr(GString) text = g_string_new(NULL);
    lq_text_put_applied_transform(text, &exporter->applied);
    g_string_append(text, HEADER);
    LQ_EACH_POSE (pose, exporter)
        put_row(text, exporter, pose);
    return lq_exporter_write_main(exporter, text);
}
