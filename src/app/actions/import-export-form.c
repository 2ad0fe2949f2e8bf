#include "import-export-form.h"

#include "widgets.h"

#define TITLE_CHARACTERS 13

static guint get_selected(GtkWidget *drop_down) {
    return gtk_drop_down_get_selected(GTK_DROP_DOWN(drop_down));
}

static double get_number(GtkWidget *spin_button) {
    gtk_spin_button_update(GTK_SPIN_BUTTON(spin_button));
    return gtk_spin_button_get_value(GTK_SPIN_BUTTON(spin_button));
}

LqImportExportChoices lq_import_export_form_get_choices(LqImportExportForm *self) {
    return (LqImportExportChoices){self->formats[get_selected(self->format)],
                                   get_selected(self->up),
                                   get_selected(self->order),
                                   (guint)get_number(self->width),
                                   (guint)get_number(self->height),
                                   get_number(self->simplify) / 1000,
                                   gtk_check_button_get_active(GTK_CHECK_BUTTON(self->pinhole)),
                                   self->animation ? get_selected(self->animation) : 0};
}

static void show_row(GtkWidget *control, gboolean is_shown) {
    gtk_widget_set_visible(gtk_widget_get_parent(control), is_shown);
}

static void show_format(LqImportExportForm *self) {
    LqFormatId id = self->formats[get_selected(self->format)];
    LqFormatOptions takes = lq_formats[id].options;
    gtk_label_set_text(GTK_LABEL(self->conventions), _(lq_formats[id].conventions));
    show_row(self->up,
             self->is_import ? id != LQ_FORMAT_GLTF : (takes & LQ_TAKES_WORLD_TRANSFORM) != 0);
    show_row(self->order, (takes & LQ_TAKES_ROTATION_ORDER) != 0);
    show_row(self->width, !self->is_import && (takes & LQ_TAKES_SIZE));
    show_row(self->height, !self->is_import && (takes & LQ_TAKES_SIZE));
    show_row(self->simplify, self->is_import);
    if (self->animation)
        show_row(self->animation, id == LQ_FORMAT_GLTF);
    show_row(self->pinhole, self->is_import && id != LQ_FORMAT_GLTF && id != LQ_FORMAT_CHAN &&
                                !(lq_formats[id].lenses & LQ_LENS_NOT_STORED));
}

static GtkWidget *add(LqImportExportForm *self, const char *title, GtkWidget *control) {
    gtk_box_append(GTK_BOX(self->box), lq_labelled_row_new(title, TITLE_CHARACTERS, control));
    return control;
}

static GtkWidget *new_formats(LqImportExportForm *self, LqFormatId initial) {
    GtkStringList *titles = gtk_string_list_new(NULL);
    guint count = 0, selected = 0;
    for (LqFormatId id = 0; id < LQ_FORMAT_COUNT; id++) {
        if (self->is_import ? !lq_formats[id].can_import : !lq_formats[id].write)
            continue;
        selected = id == initial ? count : selected;
        self->formats[count++] = id;
        gtk_string_list_append(titles, _(lq_formats[id].label));
    }
    GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(titles), NULL);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(list), selected);
    return list;
}

static GtkWidget *new_size_button(guint pixels) {
    GtkWidget *button = gtk_spin_button_new_with_range(1, LQ_MAX_IMAGE_SIZE, 1);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(button), pixels);
    return button;
}

GtkWidget *lq_import_export_form_init(LqImportExportForm *self, gboolean is_import,
                                      const LqImportExportChoices *initial) {
    self->box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                             "width-request", 380, NULL);
    self->is_import = is_import;
    self->format = add(self, _("Format"), new_formats(self, initial->format));
    self->up = add(self, _("Up Axis"),
                   gtk_drop_down_new_from_strings(
                       (const char *[]){_("The format’s default"), "+Y", "+Z", "−Y", NULL}));
    self->order =
        add(self, _("Rotation Order"), gtk_drop_down_new_from_strings(lq_rotation_order_names));
    self->width = add(self, _("Image Width"), new_size_button(initial->width));
    self->height = add(self, _("Image Height"), new_size_button(initial->height));
    self->simplify = add(self, _("Simplify, mm"), gtk_spin_button_new_with_range(0, 10000, 1));
    gtk_widget_set_tooltip_text(
        self->simplify,
        _("Drop keys while the position stays within this distance; 0 keeps every pose"));
    self->pinhole =
        add(self, _("Pinhole Lens"), gtk_check_button_new_with_label(_("Ignore distortion")));
    gtk_widget_set_tooltip_text(
        self->pinhole, _("Drop distortion and non-square pixels, instead of refusing them"));
    self->conventions = lq_paragraph_new("", "dim-label");
    gtk_box_append(GTK_BOX(self->box), self->conventions);
    g_signal_connect_swapped(self->format, "notify::selected", G_CALLBACK(show_format), self);
    show_format(self);
    return self->box;
}

void lq_import_export_form_offer_animations(LqImportExportForm *self, const char *const *labels) {
    if (!*labels)
        return;
    self->animation = add(self, _("Animation"), gtk_drop_down_new_from_strings(labels));
    gtk_box_reorder_child_after(GTK_BOX(self->box), gtk_widget_get_parent(self->animation),
                                gtk_widget_get_parent(self->format));
    show_format(self);
}
