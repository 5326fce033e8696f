/** Removes what is no longer wanted: objects without owners, ended namespaces and stranded Pods. */
package dev.kubesim.engine.controller.garbage;
