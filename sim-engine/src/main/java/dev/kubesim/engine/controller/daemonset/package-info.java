/** DaemonSets: one Pod on each eligible node. */
package dev.kubesim.engine.controller.daemonset;
