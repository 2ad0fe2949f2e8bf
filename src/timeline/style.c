#include "style.h"

#include "timeline-resources.h"

#define RESOURCES "/local/luseq/timeline"

// clang-format off
#define RGBA(hex, alpha) \
    {(guint8)((hex) >> 16) / 255.0f, (guint8)((hex) >> 8) / 255.0f, (guint8)(hex) / 255.0f, alpha}
#define RGB(hex) RGBA(hex, 1)

static const LqPalette light = {
    .text = RGBA(0x000000, 0.8f), .dim_text = RGBA(0x000000, 0.55f),
    .background = RGB(0xffffff), .on_color = RGB(0xffffff),
    .group_row = RGBA(0x000000, 0.04f), .selected_row = RGBA(0x3584e4, 0.14f),
    .rule = RGBA(0x000000, 0.07f), .grid = RGBA(0x000000, 0.06f), .outside = RGBA(0x000000, 0.06f),
    .accent = RGB(0x1c71d8), .key = RGB(0x5e6470), .key_edge = RGB(0xffffff),
    .selection = RGB(0xf08000), .warning = RGB(0xe5a50a), .error = RGB(0xc01c28),
    .axes = {RGB(0xe01b24), RGB(0x26a269), RGB(0x1c71d8), RGB(0x26a269)},
    .shots = {RGB(0x3a72b8), RGB(0xb5486a), RGB(0x2a8593), RGB(0x9a7415), RGB(0x6a62c4), RGB(0x54862f)},
};

static const LqPalette dark = {
    .text = RGBA(0xffffff, 0.92f), .dim_text = RGBA(0xffffff, 0.58f),
    .background = RGB(0x1e1e1e), .on_color = RGB(0xffffff),
    .group_row = RGBA(0xffffff, 0.045f), .selected_row = RGBA(0x3584e4, 0.22f),
    .rule = RGBA(0xffffff, 0.06f), .grid = RGBA(0xffffff, 0.055f), .outside = RGBA(0x000000, 0.32f),
    .accent = RGB(0x3584e4), .key = RGB(0xd3d7de), .key_edge = RGB(0x1e1e1e),
    .selection = RGB(0xffb340), .warning = RGB(0xf5c211), .error = RGB(0xff7b63),
    .axes = {RGB(0xff6b63), RGB(0x6fdc8c), RGB(0x6cabf5), RGB(0x57d68d)},
    .shots = {RGB(0x3769a8), RGB(0xa54464), RGB(0x287986), RGB(0x8c6c1a), RGB(0x615ab2), RGB(0x4e7a2f)},
};
// clang-format on

const LqPalette *lq_palette_get(void) {
    return adw_style_manager_get_dark(adw_style_manager_get_default()) ? &dark : &light;
}

GdkRGBA lq_palette_get_part_color(const LqPalette *palette, LqItemKind kind) {
    guint32 color = palette == &dark ? lq_part_types[kind].dark : lq_part_types[kind].light;
    return (GdkRGBA)RGB(color);
}

void lq_style_install(void) {
    static gboolean is_installed;
    if (is_installed)
        return;
    is_installed = TRUE;
    lq_timeline_register_resource();
    lq_install_style(RESOURCES);
}
