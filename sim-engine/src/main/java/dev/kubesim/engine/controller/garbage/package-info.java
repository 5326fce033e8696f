/** Removes what is no longer wanted: objects without owners, ended namespaces, stranded Pods and old Events. */
package dev.kubesim.engine.controller.garbage;
