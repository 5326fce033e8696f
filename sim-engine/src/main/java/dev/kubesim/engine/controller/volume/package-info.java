/** PersistentVolumes and their claims: binding, provisioning, reclaiming and protection. */
package dev.kubesim.engine.controller.volume;
