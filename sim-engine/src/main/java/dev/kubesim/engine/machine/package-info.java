/**
 * The computers that nodes are: each has power, a disk, and daemons that run for as long as it is on. Nothing here knows
 * of Kubernetes.
 */
package dev.kubesim.engine.machine;
