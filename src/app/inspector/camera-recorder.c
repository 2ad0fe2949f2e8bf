#include "camera-recorder.h"

#include "generate.h"

#define POLL_MILLISECONDS 10

struct LqCameraRecorder {
    LqDocument *document;
    LqViewport *viewport;
    LqFlightFunc done;
    gpointer data;
    gboolean was_detached, was_looping;
    LqView start;
    guint motion_timer; /* 0 once time runs */
    LqInvocation *flight;
    guint64 next_frame;
    LqTick take_end; /* a flight cannot go on where the scene jumps */
};

static void add_pose(LqCameraRecorder *recorder, guint64 frame, LqView view) {
    if (frame >= recorder->next_frame)
        lq_invocation_append_pose(recorder->flight, (double)frame, view.translation, view.rotation);
    recorder->next_frame = MAX(recorder->next_frame, frame + 1);
}

static void on_time_changed(LqCameraRecorder *recorder) {
    LqTransport *transport = recorder->document->transport;
    gboolean has_jumped = lq_transport_get_time(transport).whole >= recorder->take_end;
    if (!has_jumped)
        add_pose(recorder, lq_transport_get_frame_number(transport),
                 lq_viewport_get_view(recorder->viewport));
    if (has_jumped || !lq_transport_is_playing(transport)) {
        g_autofree char *poses = g_strdup(lq_invocation_get(recorder->flight, "pose"));
        recorder->done(recorder->data, strchr(poses, '\n') ? poses : NULL);
    }
}

static gboolean wait_for_motion(gpointer data) {
    LqCameraRecorder *recorder = data;
    LqView view = lq_viewport_get_view(recorder->viewport);
    if (lq_vec3_distance(view.translation, recorder->start.translation) == 0 &&
        lq_quat_angle_between(view.rotation, recorder->start.rotation) < 1e-6 &&
        !lq_transport_is_playing(recorder->document->transport))
        return G_SOURCE_CONTINUE;
    recorder->motion_timer = 0;
    lq_transport_set_playing(recorder->document->transport, TRUE);
    add_pose(recorder, lq_transport_get_frame_number(recorder->document->transport),
             recorder->start);
    recorder->take_end =
        lq_time_map_get_take(lq_plan_get_time_map(lq_document_get_plan(recorder->document)),
                             lq_transport_get_time(recorder->document->transport))
            .end;
    g_signal_connect_swapped(recorder->document->transport, "changed", G_CALLBACK(on_time_changed),
                             recorder);
    return G_SOURCE_REMOVE;
}

LqCameraRecorder *lq_camera_recorder_new(LqDocument *document, LqViewport *viewport,
                                         LqFlightFunc done, gpointer data) {
    LqCameraRecorder *recorder = g_new(LqCameraRecorder, 1);
    *recorder = (LqCameraRecorder){g_object_ref(document),
                                   viewport,
                                   done,
                                   data,
                                   lq_posing_is_detached(document->posing),
                                   lq_transport_is_looping(document->transport),
                                   lq_viewport_get_view(viewport),
                                   g_timeout_add(POLL_MILLISECONDS, wait_for_motion, recorder),
                                   lq_invocation_new(lq_generator_find("flight"))};
    lq_transport_set_playing(document->transport, FALSE);
    lq_transport_set_looping(document->transport, FALSE);
    lq_viewport_detach_at(viewport, &recorder->start);
    gtk_widget_grab_focus(GTK_WIDGET(viewport));
    return recorder;
}

void lq_camera_recorder_free(LqCameraRecorder *recorder) {
    lq_document_disconnect(recorder->document, recorder);
    g_clear_handle_id(&recorder->motion_timer, g_source_remove);
    lq_transport_set_playing(recorder->document->transport, FALSE);
    lq_transport_set_looping(recorder->document->transport, recorder->was_looping);
    lq_posing_set_detached(recorder->document->posing, recorder->was_detached);
    g_object_unref(recorder->document);
    lq_invocation_free(recorder->flight);
    g_free(recorder);
}
