<configuration>
  <property><name>tez.local.mode</name><value>true</value></property>
  <!-- A cancel reaches a running query only over RPC, so tez.local.mode.without.network stays off. -->
  <property><name>tez.ignore.lib.uris</name><value>true</value></property>
  <property><name>tez.runtime.optimize.local.fetch</name><value>true</value></property>
  <property><name>tez.am.tez-ui.webservice.enable</name><value>false</value></property>
  <property><name>tez.staging-dir</name><value>file://${run.dir}/tez</value></property>
  <!-- With more than one, the server silently miscounts large tables. -->
  <property><name>tez.am.inline.task.execution.max-tasks</name><value>1</value></property>
</configuration>
