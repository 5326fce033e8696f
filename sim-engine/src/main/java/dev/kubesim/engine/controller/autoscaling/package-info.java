/** The HorizontalPodAutoscaler. */
package dev.kubesim.engine.controller.autoscaling;
