<settings>
  <!-- Hive's POMs name third-party repositories. The build uses Maven Central alone. -->
  <mirrors>
    <mirror>
      <id>no-third-party-repositories</id>
      <mirrorOf>*,!central</mirrorOf>
      <url>https://blocked.invalid/</url>
      <blocked>true</blocked>
    </mirror>
  </mirrors>
</settings>
