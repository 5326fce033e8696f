/** StatefulSets: Pods with stable names and claims of their own, started, stopped and updated in order. */
package dev.kubesim.engine.controller.statefulset;
