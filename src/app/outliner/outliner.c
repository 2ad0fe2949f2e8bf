#include "outliner.h"

#include "outliner-tree.h"
#include "widgets.h"

struct _LqOutliner {
    AdwBin parent_instance;
    GtkEditable *search;
    GtkListView *list;
    GtkSingleSelection *selection;
    LqDocument *document;
    GArray *items;
    GtkTreeListModel *tree; /* owned by `selection`; its objects hold indices into `items` */
    gboolean is_syncing;    /* so that selecting a row does not count as a click */
};

G_DEFINE_FINAL_TYPE(LqOutliner, lq_outliner, ADW_TYPE_BIN)

static guint page_wanted_signal, clicked_signal;

static const LqOutlinerItem *get_entry(LqOutliner *self, guint index) {
    return &g_array_index(self->items, LqOutlinerItem, index);
}

static void append_item(GListStore *store, guint index) {
    g_autoptr(GObject) item = g_object_new(G_TYPE_OBJECT, NULL);
    g_object_set_data(item, "entry", GUINT_TO_POINTER(index));
    g_list_store_append(store, item);
}

static guint get_index(gpointer item) {
    return GPOINTER_TO_UINT(g_object_get_data(item, "entry"));
}

static guint get_row_index(GtkTreeListRow *row) {
    g_autoptr(GObject) item = gtk_tree_list_row_get_item(row);
    return get_index(item);
}

static gboolean is_searching(LqOutliner *self) {
    return *gtk_editable_get_text(self->search) != '\0';
}

static GListModel *list_children(gpointer item, gpointer data) {
    LqOutliner *self = data;
    guint child = get_entry(self, get_index(item))->first_child;
    if (child == LQ_NONE || is_searching(self))
        return NULL;
    GListStore *store = g_list_store_new(G_TYPE_OBJECT);
    for (; child != LQ_NONE; child = get_entry(self, child)->next)
        append_item(store, child);
    return G_LIST_MODEL(store);
}

/* The two roots, or every match of the search. */
static GListModel *list_roots(LqOutliner *self) {
    GListStore *store = g_list_store_new(G_TYPE_OBJECT);
    g_autofree char *wanted = g_utf8_casefold(gtk_editable_get_text(self->search), -1);
    for (guint i = 0; i < (is_searching(self) ? self->items->len : LQ_OUTLINER_ROOT_WORLD + 1);
         i++) {
        g_autofree char *name = g_utf8_casefold(get_entry(self, i)->name, -1);
        if (strstr(name, wanted))
            append_item(store, i);
    }
    return G_LIST_MODEL(store);
}

/* Expands the item's ancestors, and returns its row for the caller to release; or NULL. */
static GtkTreeListRow *reveal(LqOutliner *self, guint index) {
    guint parent = is_searching(self) ? LQ_NONE : get_entry(self, index)->parent;
    g_autoptr(GtkTreeListRow) above = parent == LQ_NONE ? NULL : reveal(self, parent);
    if (above)
        gtk_tree_list_row_set_expanded(above, TRUE);
    for (guint i = 0;; i++) {
        g_autoptr(GtkTreeListRow) row = above ? gtk_tree_list_row_get_child_row(above, i)
                                              : gtk_tree_list_model_get_child_row(self->tree, i);
        if (!row || get_row_index(row) == index)
            return g_steal_pointer(&row);
    }
}

static guint find_selected_entry(LqOutliner *self) {
    return lq_outliner_tree_find(self->items, lq_selection_get_node(self->document->selection),
                                 lq_selection_get_binding(self->document->selection));
}

static void sync_selection(LqOutliner *self) {
    guint index = find_selected_entry(self);
    g_autoptr(GtkTreeListRow) row = index == LQ_NONE ? NULL : reveal(self, index);
    guint position = row ? gtk_tree_list_row_get_position(row) : GTK_INVALID_LIST_POSITION;
    if (position == gtk_single_selection_get_selected(self->selection))
        return;
    self->is_syncing = TRUE;
    gtk_single_selection_set_selected(self->selection, position);
    self->is_syncing = FALSE;
    if (row && gtk_widget_get_mapped(GTK_WIDGET(self)))
        gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", position);
}

static void on_row_selected(LqOutliner *self) {
    GtkTreeListRow *row = gtk_single_selection_get_selected_item(self->selection);
    if (self->is_syncing || !row)
        return;
    guint index = get_row_index(row);
    const LqOutlinerItem *entry = get_entry(self, index);
    if (entry->binding || index == LQ_OUTLINER_ROOT_SEQUENCE)
        g_signal_emit(self, page_wanted_signal, 0, "sequence");
    else if (index == LQ_OUTLINER_ROOT_WORLD)
        g_signal_emit(self, page_wanted_signal, 0, "world");
    lq_selection_set_keys(self->document->selection, (LqKeyRefs){0});
    lq_selection_set_part(self->document->selection, LQ_PART_CUT, NULL);
    if (entry->binding)
        lq_selection_set_binding(self->document->selection, entry->binding);
    else
        lq_selection_set_node(self->document->selection, entry->node);
}

static void rebuild(LqOutliner *self) {
    g_autoptr(GtkTreeListModel) tree =
        gtk_tree_list_model_new(list_roots(self), FALSE, FALSE, list_children, self, NULL);
    for (guint i = is_searching(self) ? 0 : LQ_OUTLINER_ROOT_WORLD + 1; i-- > 0;) {
        g_autoptr(GtkTreeListRow) root = gtk_tree_list_model_get_child_row(tree, i);
        gtk_tree_list_row_set_expanded(root, TRUE);
    }
    self->tree = tree;
    self->is_syncing = TRUE;
    gtk_single_selection_set_model(self->selection, G_LIST_MODEL(tree));
    self->is_syncing = FALSE;
    sync_selection(self);
}

static void show_entry(LqOutliner *self, GtkTreeExpander *expander) {
    const LqOutlinerItem *entry =
        get_entry(self, get_row_index(gtk_tree_expander_get_list_row(expander)));
    GtkWidget *icon = gtk_widget_get_first_child(gtk_tree_expander_get_child(expander));
    GtkWidget *name = gtk_widget_get_next_sibling(icon);
    gtk_image_set_from_icon_name(GTK_IMAGE(icon), entry->icon);
    gtk_label_set_text(GTK_LABEL(name), entry->name);
    lq_widget_toggle_css_class(name, "heading", entry->parent == LQ_NONE);
    lq_widget_set_accessible_name(expander, entry->name);
    gtk_widget_set_visible(gtk_widget_get_next_sibling(name), entry->is_bound);
}

/* Unlike rebuilding, this keeps the expanded rows and the scroll position. */
static void relabel(LqOutliner *self) {
    for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->list)); row;
         row = gtk_widget_get_next_sibling(row)) {
        GtkWidget *expander = gtk_widget_get_first_child(row);
        if (GTK_IS_TREE_EXPANDER(expander) &&
            gtk_tree_expander_get_list_row(GTK_TREE_EXPANDER(expander)))
            show_entry(self, GTK_TREE_EXPANDER(expander));
    }
    sync_selection(self);
}

static void on_document_changed(LqOutliner *self) {
    if (self->items &&
        lq_document_get_sequence(self->document) != lq_document_get_accepted(self->document))
        return;
    g_autoptr(GArray) items = lq_outliner_tree_new(lq_document_get_plan(self->document));
    if (self->items && lq_outliner_tree_equal(items, self->items))
        return;
    lq_outliner_tree_link(items);
    gboolean keeps_rows =
        self->items && !is_searching(self) && lq_outliner_tree_same_structure(items, self->items);
    if (!keeps_rows)
        gtk_single_selection_set_model(self->selection, NULL);
    g_clear_pointer(&self->items, g_array_unref);
    self->items = g_steal_pointer(&items);
    (keeps_rows ? relabel : rebuild)(self);
}

static void on_row_clicked(LqOutliner *self) {
    g_signal_emit(self, clicked_signal, 0);
}

static void set_up_row(LqOutliner *self, GtkListItem *item) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *name = lq_label_new("", NULL);
    GtkWidget *mark = gtk_image_new_from_icon_name("luseq-key-symbolic");
    gtk_widget_set_hexpand(name, TRUE);
    gtk_widget_add_css_class(mark, "accent");
    gtk_widget_set_tooltip_text(mark, _("In the Sequence"));
    gtk_box_append(GTK_BOX(box), gtk_image_new());
    gtk_box_append(GTK_BOX(box), name);
    gtk_box_append(GTK_BOX(box), mark);
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_TREE_EXPANDER, "child", box, NULL));
}

static void bind_row(LqOutliner *self, GtkListItem *item) {
    GtkTreeExpander *expander = GTK_TREE_EXPANDER(gtk_list_item_get_child(item));
    /* A click leaves the focus in the viewport, so that I, F and Space still work. */
    gtk_widget_set_focus_on_click(gtk_widget_get_parent(GTK_WIDGET(expander)), FALSE);
    gtk_tree_expander_set_list_row(expander, gtk_list_item_get_item(item));
    show_entry(self, expander);
}

static void unbind_row(LqOutliner *self, GtkListItem *item) {
    gtk_tree_expander_set_list_row(GTK_TREE_EXPANDER(gtk_list_item_get_child(item)), NULL);
}

static void on_row_activated(LqOutliner *self) {
    gtk_widget_activate_action(GTK_WIDGET(self), "viewport.frame-selection", NULL);
}

static void on_search_stopped(LqOutliner *self) {
    gtk_editable_set_text(self->search, "");
    on_row_clicked(self);
}

void lq_outliner_start_search(LqOutliner *self) {
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static void dispose(GObject *object) {
    LqOutliner *self = LQ_OUTLINER(object);
    if (self->document) {
        lq_document_disconnect(self->document, self);
        gtk_single_selection_set_model(self->selection, NULL);
    }
    g_clear_object(&self->document);
    g_clear_pointer(&self->items, g_array_unref);
    G_OBJECT_CLASS(lq_outliner_parent_class)->dispose(object);
}

static void lq_outliner_class_init(LqOutlinerClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    page_wanted_signal = LQ_NEW_SIGNAL("page-wanted", 1, G_TYPE_STRING);
    clicked_signal = LQ_NEW_SIGNAL("clicked", 0);
    LQ_SET_TEMPLATE("outliner.ui");
    LQ_BIND_CHILD(LqOutliner, search);
    LQ_BIND_CHILD(LqOutliner, list);
    LQ_BIND_CHILD(LqOutliner, selection);
    LQ_BIND_CALLBACK(rebuild);
    LQ_BIND_CALLBACK(set_up_row);
    LQ_BIND_CALLBACK(bind_row);
    LQ_BIND_CALLBACK(unbind_row);
    LQ_BIND_CALLBACK(on_row_selected);
    LQ_BIND_CALLBACK(on_row_activated);
    LQ_BIND_CALLBACK(on_row_clicked);
    LQ_BIND_CALLBACK(on_search_stopped);
}

static void lq_outliner_init(LqOutliner *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *lq_outliner_new(LqDocument *document) {
    LqOutliner *self = g_object_new(LQ_TYPE_OUTLINER, NULL);
    self->document = g_object_ref(document);
    on_document_changed(self);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_document_changed), self);
    g_signal_connect_swapped(document->selection, "changed", G_CALLBACK(sync_selection), self);
    return GTK_WIDGET(self);
}
